import type { DeskForm, DeskSetup, FieldValues, Named, RequestChange } from "@heddle/connectors/desk/service";
import { newId } from "../kernel/ids.ts";
import { OperationError } from "../operations/error.ts";
import type { StoredRequest } from "./stored.ts";
import { checkValues, fits, MAX_TEXT } from "./values.ts";

const MAX_TITLE = 500;
const MAX_ITEMS = 200;

export function blankRequest(number: number): StoredRequest {
  const now = new Date().toISOString();
  return {
    id: newId("req"),
    number,
    revision: 0,
    title: "",
    description: "",
    status: "new",
    team: null,
    priority: null,
    assignee: null,
    requester: null,
    fields: {},
    checklist: [],
    form: null,
    answers: {},
    createdAt: now,
    updatedAt: now,
  };
}

function requireKnown(kind: string, options: Named[], id: string | null | undefined): void {
  if (id && !options.some((option) => option.id === id)) {
    throw new OperationError(
      "invalid_input",
      `The service desk has no ${kind} with the id "${id}". It may have been removed.`,
    );
  }
}

export function applyChange(
  setup: DeskSetup,
  request: StoredRequest,
  { fields = {}, addItems = [], ...rest }: RequestChange,
): StoredRequest {
  requireKnown("team", setup.teams, rest.team);
  requireKnown("priority", setup.priorities, rest.priority);
  const changed: StoredRequest = {
    ...request,
    ...Object.fromEntries(Object.entries(rest).filter(([, value]) => value !== undefined)),
    fields: { ...request.fields, ...checkValues(setup.fields, fields, { complete: request.revision === 0 }) },
    checklist: [...request.checklist, ...addItems.map((text) => ({ text, done: false }))],
  };
  const tooLong =
    [changed.title, ...addItems].some((text) => text.length > MAX_TITLE) || changed.description.length > MAX_TEXT;
  if (tooLong || changed.checklist.length > MAX_ITEMS) {
    throw new OperationError(
      "too_large",
      "A request's title and each of its 200 checklist items can have 500 characters, and its description 32,000. Shorten it.",
    );
  }
  return changed;
}

/** An answer fills the title, the description or the custom field that has its key. */
export function fromForm(setup: DeskSetup, form: DeskForm, given: FieldValues, request: StoredRequest): StoredRequest {
  const answers = checkValues(form.fields, given, { complete: true });
  const texts = form.fields.filter(({ type }) => type === "text").flatMap(({ key }) => answers[key] ?? []);
  const subject = texts.slice(0, 2).join(" ");
  const filled = setup.fields.filter((field) => fits(field, answers[field.key]));
  return {
    ...request,
    title: String(answers.title ?? (subject ? `${form.name}: ${subject}` : form.name)).slice(0, MAX_TITLE),
    description: String(answers.description ?? ""),
    team: form.teamId,
    fields: Object.fromEntries(filled.map(({ key }) => [key, answers[key] ?? null])),
    form: form.key,
    answers,
  };
}
