import {
  childLists,
  type Expression,
  expressionsOf,
  findApp,
  findNode,
  type Node,
  TRIGGER_ID,
  walkExpression,
  walkNodes,
} from "@heddle/language";
import { nameInWords } from "@heddle/language/views/words";
import { isBlank } from "../conversation/environment.ts";
import { callAt, namesRead } from "./draft.ts";
import { isMessage, isPost, slotAt } from "./slot.ts";
import type { Session } from "./state.ts";
import { mentions, withVerbs } from "./wording.ts";

/** What one node can answer for in a request. */
export type Claim = {
  nodeId: string;
  /** What it is, which a synonym can name. */
  title: string;
  description: string;
  /** The values that decide what happens, and to whom. */
  values: string[];
  /** The names of the fields that it reads or sets. */
  fields: string[];
  /** What it says, which decides nothing. */
  messages: string[];
  isResultUsed: boolean;
};

/** Whom a channel reaches. */
const AUDIENCE = "everyone everybody people folks team";
const NEGATIVE = new Set(["!", "!==", "<", "<="]);

function take(claim: Claim, expression: Expression, into: string[]): void {
  for (const part of walkExpression(expression)) {
    if (part.kind === "named") claim.values.push(part.name);
    else if (part.kind === "member") claim.fields.push(part.property);
    else if (part.kind === "template") into.push(...part.parts.filter((text) => typeof text === "string"));
    else if (part.kind === "literal" && part.value !== null) into.push(String(part.value));
  }
}

function takeInput(session: Session, claim: Claim, value: Expression, path: string[]): void {
  if (value.kind !== "object") {
    if (value.kind === "literal" && (value.value === false || value.value === null)) claim.values.push("not");
    if (!isMessage(slotAt(session, { nodeId: claim.nodeId, path }))) return take(claim, value, claim.values);
    // Showing "Approval status" in a message is not the approval that was asked for.
    const fields: string[] = [];
    take({ ...claim, fields }, value, claim.messages);
    return void claim.fields.push(...fields.filter((field) => mentions(session.guided.request, nameInWords(field))));
  }
  for (const entry of value.entries) {
    if (entry.kind !== "property") continue;
    const { title, schema } = slotAt(session, { nodeId: claim.nodeId, path: [...path, entry.key] });
    if (schema.format === "json-schema") continue;
    claim.fields.push(title);
    if (/^not[A-Z]/.test(entry.key)) claim.values.push("not");
    takeInput(session, claim, entry.value, [...path, entry.key]);
  }
}

function takeLogic(claim: Claim, node: Node): void {
  for (const root of expressionsOf(node)) {
    take(claim, root, claim.values);
    for (const part of walkExpression(root)) {
      const operator = "operator" in part ? part.operator : "";
      if (NEGATIVE.has(operator) || (part.kind === "member" && part.property === "length")) claim.values.push("not");
      if (operator === "||") claim.values.push("or");
    }
  }
  claim.values = claim.values.map(withVerbs);
  if (node.kind === "if" && childLists(node).at(-1)!.nodes.length > 0) claim.values.push("otherwise", "else", "not");
  if (node.kind === "try") claim.fields.push("fails error down");
}

/** Read from the tree, so that a removed step takes its claim with it. The trigger's comes first. */
export function claimsOf(session: Session): Claim[] {
  const { guided, catalog, person } = session;
  const { trigger, steps } = guided.draft;
  const used = namesRead(guided.draft);
  function claimOf(nodeId: string, fill: (claim: Claim) => void): Claim {
    const entry = callAt(session, nodeId)?.entry;
    const node = findNode(guided.draft, nodeId);
    const claim: Claim = {
      nodeId,
      title: entry ? `${entry.title} ${entry.name.includes(".") ? findApp(catalog, entry.name)?.title : ""}` : "",
      description: entry ? `${entry.description} ${isPost(entry) ? AUDIENCE : ""}` : "",
      values: [guided.meanings[nodeId] ?? ""],
      fields: [],
      messages: [],
      isResultUsed: node?.kind === "step" && used.has(node.name ?? ""),
    };
    fill(claim);
    if (claim.values.some((value) => value === person.email || value === person.name)) claim.values.push("me");
    return claim;
  }
  return [
    claimOf(TRIGGER_ID, (claim) => {
      if (!isBlank(guided.base) || guided.settled.length > 0) claim.fields.push("change edit replace add remove");
      // The digits of a cron line are not the request's numbers.
      if (trigger && trigger.name !== "schedule") takeInput(session, claim, trigger.input, []);
    }),
    ...walkNodes(steps).map((node) =>
      claimOf(node.id, (claim) =>
        node.kind === "step" ? takeInput(session, claim, node.input, []) : takeLogic(claim, node),
      ),
    ),
  ];
}
