import type { DeskField, DeskSetup, Named } from "@heddle/connectors/desk/service";
import { z } from "zod";
import type { Transaction } from "../database/database.ts";
import { newId } from "../kernel/ids.ts";
import { defineOperation } from "../operations/define.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { id, label } from "../operations/shapes.ts";
import { changeSetup } from "./change-setup.ts";
import { readSetup } from "./setup.ts";
import { deskField, deskForm, deskSetup } from "./shapes.ts";
import { toWhere } from "./stored.ts";

const MAX_OF_A_KIND = 300;

/** The list with this item in place of the one that it replaces, or else at the end. */
function withItem<Item>(items: Item[], item: Item, replaces: (other: Item) => boolean, position?: number): Item[] {
  const index = items.findIndex(replaces);
  const others = items.filter((other) => !replaces(other));
  if (others.length >= MAX_OF_A_KIND)
    throw new OperationError("too_large", `The desk can have ${MAX_OF_A_KIND} of these. Remove one first.`);
  return others.toSpliced(position ?? (index < 0 ? others.length : index), 0, item);
}

function withNamed(kind: string, items: Named[], given: { id?: string; name: string; position?: number }): Named[] {
  if (given.id && !items.some((item) => item.id === given.id)) throw notFound(kind);
  if (items.some((item) => item.id !== given.id && item.name.toLowerCase() === given.name.toLowerCase())) {
    throw new OperationError("conflict", `There is already a ${kind} called "${given.name}". Choose another name.`);
  }
  return withItem(
    items,
    { id: given.id ?? newId(kind), name: given.name },
    (item) => item.id === given.id,
    given.position,
  );
}

function checkFields(fields: DeskField[], earlier: DeskField[]): void {
  for (const { key, label: name, type, options } of fields) {
    const problem =
      (fields.filter((other) => other.key === key).length > 1 &&
        `shares the key "${key}" with another. Give each its own.`) ||
      (type === "choice" && options.length === 0 && "is a choice, so it needs at least one option.") ||
      (earlier.some((old) => old.key === key && old.type !== type) &&
        "may hold values already, so its type cannot change. Add a new field.");
    if (problem) throw new OperationError("invalid_input", `The field "${name}" ${problem}`);
  }
}

async function without(
  tx: Transaction,
  setup: DeskSetup,
  kind: "team" | "priority" | "field" | "form",
  target: string,
): Promise<DeskSetup> {
  const list = ({ team: "teams", priority: "priorities", field: "fields", form: "forms" } as const)[kind];
  const kept = setup[list].filter((item) => ("id" in item ? item.id : item.key) !== target);
  if (kept.length === setup[list].length) throw notFound(kind);
  if (kind === "team" || kind === "priority") {
    const open = await tx.deskRequest.count({ where: toWhere({ [kind]: target, status: ["new", "open", "waiting"] }) });
    if (open > 0)
      throw new OperationError(
        "conflict",
        `This ${kind} still has unfinished requests (${open}). Move or close them first.`,
      );
  }
  const forms = setup.forms.map((form) => (form.teamId === target ? { ...form, teamId: null } : form));
  return { ...setup, forms, [list]: kept };
}

const changing = { scope: "workspace:write", method: "POST", output: deskSetup } as const;

export const setupOperations = [
  defineOperation({
    name: "desk.setup",
    description: "The service desk's teams, priorities, custom fields and forms.",
    scope: "desk:read",
    method: "GET",
    path: "/desk/setup",
    input: z.object({}),
    output: deskSetup,
    handler: ({ platform, tenantId }) => platform.db.tenant(tenantId, readSetup),
  }),
  defineOperation({
    ...changing,
    name: "desk.saveTeam",
    description: "Add a team, or rename one. Workflows that use it go on working.",
    path: "/desk/teams",
    input: z.object({ id: id.optional(), name: label }),
    audit: ({ name }) => ({ name }),
    handler: (context, team) =>
      changeSetup(context, (setup) => ({ ...setup, teams: withNamed("team", setup.teams, team) })),
  }),
  defineOperation({
    ...changing,
    name: "desk.savePriority",
    description: "Add, rename or move a priority. Position 0 is the most urgent.",
    path: "/desk/priorities",
    input: z.object({ id: id.optional(), name: label, position: z.int().min(0).optional() }),
    audit: ({ name }) => ({ name }),
    handler: (context, priority) =>
      changeSetup(context, (setup) => ({ ...setup, priorities: withNamed("priority", setup.priorities, priority) })),
  }),
  defineOperation({
    ...changing,
    name: "desk.saveField",
    description: "Add or change a custom field of requests.",
    path: "/desk/fields",
    input: deskField,
    audit: ({ key }) => ({ key }),
    handler: (context, field) =>
      changeSetup(context, (setup) => {
        checkFields([field], setup.fields);
        return { ...setup, fields: withItem(setup.fields, field, ({ key }) => key === field.key) };
      }),
  }),
  defineOperation({
    ...changing,
    name: "desk.saveForm",
    description:
      "Add or change a form. An answer fills the request's title, description or custom field that has its key.",
    path: "/desk/forms",
    input: deskForm,
    audit: ({ key }) => ({ key }),
    handler: (context, form) =>
      changeSetup(context, (setup) => {
        checkFields(form.fields, []);
        if (form.teamId && !setup.teams.some((team) => team.id === form.teamId)) throw notFound("team");
        return { ...setup, forms: withItem(setup.forms, form, ({ key }) => key === form.key) };
      }),
  }),
  defineOperation({
    ...changing,
    name: "desk.remove",
    description: "Remove a team, priority, custom field or form. Workflows that use it are flagged.",
    path: "/desk/remove",
    input: z.object({ kind: z.enum(["team", "priority", "field", "form"]), id: id.describe("Its id, or its key") }),
    audit: ({ kind }) => ({ kind }),
    handler: (context, input) => changeSetup(context, (setup, tx) => without(tx, setup, input.kind, input.id)),
  }),
];
