import {
  findStep,
  findTrigger,
  freshName,
  namesIn,
  newNodeId,
  type Node,
  schemasFor,
  toExpression,
  TRIGGER_ID,
} from "@heddle/language";
import { positionOf } from "@heddle/language/edits/positions";
import type { Entry } from "../discover/render-catalog.ts";
import { member } from "./data.ts";
import { append, edit } from "./draft.ts";
import type { Session } from "./state.ts";

const variantInput = ({ variants }: Entry, variant: string | undefined): Record<string, string> =>
  variants && variant ? { [variants.by]: variant } : {};

export function setTrigger({ guided, catalog, person }: Session, name: string, variant?: string): void {
  const entry = findTrigger(catalog, name);
  if (!entry) return;
  const input = {
    ...(entry.input.properties?.timeZone && { timeZone: person.timeZone }),
    ...variantInput(entry, variant),
  };
  edit(guided, { op: "update", workflow: { trigger: { name, input: toExpression(input) } } });
  guided.meanings = { ...guided.meanings, [TRIGGER_ID]: "" };
  guided.asked = [];
  guided.current = null;
}

/** What follows an approval must not run unapproved, so it goes inside a branch. */
function gateOnApproval({ guided }: Session, approval: Node & { name?: string }): void {
  const { siblings, index } = positionOf(guided.draft, approval.id);
  const later = siblings.slice(index + 1).map(({ id }) => id);
  const condition = member({ kind: "name", name: approval.name ?? "" }, "approved", false);
  const block: Node = { id: newNodeId(), kind: "if", branches: [{ condition, body: [] }], otherwise: [] };
  if (later.length > 0) edit(guided, { op: "wrap", ids: later, block });
  else append(guided, block);
}

/** It goes after the node in hand, unless it is to come before a step that is already there. */
export function addStep(session: Session, name: string, variant?: string, before?: string): void {
  const { guided, catalog } = session;
  const entry = findStep(catalog, name);
  if (!entry) return;
  const hasResult = schemasFor(catalog, entry, {}).output.type !== "null";
  const taken = new Set([...namesIn(guided.draft), ...catalog.apps.map((app) => app.name)]);
  const resultName = freshName(
    name === "approval.request" ? "decision" : `${name.slice(name.indexOf(".") + 1)} result`,
    taken,
  );
  const node: Node = {
    id: newNodeId(),
    kind: "step",
    ...(hasResult && { name: resultName }),
    step: name,
    input: toExpression(variantInput(entry, variant)),
  };
  if (before === undefined) append(guided, node);
  else edit(guided, { op: "insert", at: { before }, nodes: [node] });
  if (name === "approval.request") gateOnApproval(session, node);
}
