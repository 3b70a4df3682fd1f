import {
  type Expression,
  findNode,
  freshName,
  namesIn,
  newNodeId,
  type Node,
  printField,
  toExpression,
  walkExpression,
} from "@heddle/language";
import { positionOf } from "@heddle/language/edits/positions";
import { rankTexts } from "@heddle/language/search/text-index";
import { labelOf } from "./ask-input.ts";
import {
  bodyField,
  dataInScope,
  guessedBodyFields,
  isNumeric,
  methodCall,
  orElse,
  startsByWebhook,
  typeOf,
} from "./data.ts";
import { append, declareBodyField, edit } from "./draft.ts";
import { readNumber } from "./set-input.ts";
import {
  again,
  type Comparison,
  type Datum,
  type GuidedAction,
  type GuidedChoice,
  type GuidedQuestion,
  MAX_CHOICES,
  type Session,
} from "./state.ts";

const EQUALITIES: [Comparison, string][] = [
  ["===", "is"],
  ["!==", "is not"],
];
const ORDERINGS: [Comparison, string][] = [
  [">", "is more than"],
  [">=", "is at least"],
  ["<", "is less than"],
  ["<=", "is at most"],
];

const binary = (operator: Exclude<Comparison, "includes">, left: Expression, right: Expression): Expression => ({
  kind: "binary",
  operator,
  left,
  right,
});

const not = (operand: Expression): Expression => ({ kind: "unary", operator: "!", operand });

const listOf = ({ expression, canBeEmpty }: Datum): Expression =>
  canBeEmpty ? orElse(expression, { kind: "array", items: [] }) : expression;

const datumChoice = (datum: Datum, action: GuidedAction): GuidedChoice => ({
  label: datum.label,
  detail: printField(datum.expression),
  action,
});

/** The step that a condition is put on: the one in hand, if it has been filled in. */
function conditioned({ guided }: Session): string | null {
  return findNode(guided.draft, guided.current ?? "")?.kind === "step" ? guided.current : null;
}

export function askSubject(session: Session, typed?: string): GuidedQuestion {
  const named =
    typed !== undefined && /^[\w-]+$/.test(typed) && startsByWebhook(session) ? [bodyField(session, typed)] : [];
  const known = dataInScope(session, conditioned(session), typed ?? session.guided.rest);
  const data = [...named, ...(typed === undefined ? guessedBodyFields(session, "string") : []), ...known];
  return {
    text: "What does it depend on?",
    hint: "Or type the name of a field",
    choices: data.slice(0, MAX_CHOICES).map((datum) => datumChoice(datum, { do: "subject", datum })),
    typed: { do: "findCondition" },
  };
}

export function askComparison(datum: Datum): GuidedQuestion {
  const { expression, schema, canBeEmpty } = datum;
  const settled = (label: string, condition: Expression): GuidedChoice => ({
    label,
    action: { do: "condition", datum, condition },
  });
  const compared = ([comparison, label]: [Comparison, string]): GuidedChoice => ({
    label,
    action: { do: "compare", datum, comparison },
  });
  const choices: GuidedChoice[] = [];
  if (typeOf(schema) === "array") {
    const length: Expression = { kind: "member", object: listOf(datum), property: "length" };
    choices.push(
      settled("has any items", binary(">", length, toExpression(0))),
      settled("is empty", binary("===", length, toExpression(0))),
    );
  } else if (typeOf(schema) === "boolean")
    choices.push(settled("is yes", expression), settled("is no", not(expression)));
  else {
    choices.push(...EQUALITIES.map(compared));
    if (isNumeric(schema) || datum.bodyField !== undefined) choices.push(...ORDERINGS.map(compared));
    if (!isNumeric(schema) && !schema.enum) choices.push(compared(["includes", "contains"]));
    if (canBeEmpty && !isNumeric(schema))
      choices.push(settled("is set", expression), settled("is not set", not(expression)));
  }
  return { text: `Only when ${datum.label}…`, choices, typed: { do: "subject", datum } };
}

function compare(datum: Datum, comparison: Comparison, operand: Expression): Expression {
  const { expression, canBeEmpty } = datum;
  if (comparison === "includes") {
    const lower = (text: Expression): Expression => methodCall(text, "toLowerCase");
    const wanted = operand.kind === "literal" ? toExpression(String(operand.value).toLowerCase()) : lower(operand);
    return methodCall(lower(canBeEmpty ? orElse(expression, toExpression("")) : expression), "includes", wanted);
  }
  const test = binary(comparison, expression, operand);
  if (!canBeEmpty || comparison === "===" || comparison === "!==") return test;
  // An empty value is neither more nor less than anything.
  return {
    kind: "binary",
    operator: "&&",
    left: binary("===", { kind: "unary", operator: "typeof", operand: expression }, toExpression("number")),
    right: test,
  };
}

const wantsNumber = ({ schema }: Datum, comparison: Comparison): boolean =>
  isNumeric(schema) || ORDERINGS.some(([ordering]) => ordering === comparison);

function conditionAction(
  datum: Datum,
  comparison: Comparison,
  operand: string | number,
): Extract<GuidedAction, { do: "condition" }> {
  const typed =
    datum.bodyField !== undefined && typeof operand === "number"
      ? { ...datum, schema: { type: "number" as const } }
      : datum;
  return { do: "condition", datum: typed, condition: compare(typed, comparison, toExpression(operand)) };
}

export function askOperand(
  { guided }: Session,
  datum: Datum,
  comparison: Comparison,
  words = guided.request,
): GuidedQuestion {
  const options = (datum.schema.enum ?? datum.schema.examples ?? []).filter((option) => typeof option === "string");
  const numbers = (guided.rest.match(/\d[\d,]*(?:\.\d+)?(?<!,)/g) ?? []).flatMap((digits) => readNumber(digits) ?? []);
  const values = wantsNumber(datum, comparison) ? numbers : rankTexts(options, words, (title) => ({ title }));
  return {
    text: wantsNumber(datum, comparison) ? "Which number?" : "Which value?",
    hint: "Type it",
    choices: values
      .slice(0, MAX_CHOICES)
      .map((value) => ({ label: labelOf(value), action: conditionAction(datum, comparison, value) })),
    typed: { do: "typeOperand", datum, comparison },
  };
}

/** Puts a branch around the step in hand, and around the new steps just before it that the condition does not read. */
export function addCondition(session: Session, datum: Datum, condition: Expression): void {
  const { guided } = session;
  if (datum.bodyField !== undefined) declareBodyField(guided, datum.bodyField, datum.schema);
  const block: Node = { id: newNodeId(), kind: "if", branches: [{ condition, body: [] }], otherwise: [] };
  const id = conditioned(session);
  if (id === null) return append(guided, block);
  const read = new Set(walkExpression(condition).flatMap((part) => (part.kind === "name" ? [part.name] : [])));
  const { siblings, index } = positionOf(guided.draft, id);
  const stays = (node: Node): boolean =>
    findNode(guided.base, node.id) !== undefined || ("name" in node && read.has(node.name ?? ""));
  const first = findNode(guided.base, id) ? index : siblings.slice(0, index).findLastIndex(stays) + 1;
  edit(guided, { op: "wrap", ids: siblings.slice(first, index + 1).map((node) => node.id), block });
}

export function typeOperand(
  session: Session,
  datum: Datum,
  comparison: Comparison,
  text: string,
): GuidedQuestion | void {
  const options = datum.schema.enum;
  const operand = wantsNumber(datum, comparison)
    ? readNumber(text)
    : options
      ? options.find((option) => String(option).toLowerCase() === text.toLowerCase())
      : text;
  if (typeof operand !== "string" && typeof operand !== "number") {
    return again(
      options ? `“${text}” is not one of its values.` : "That is not a number.",
      askOperand(session, datum, comparison, text),
    );
  }
  const action = conditionAction(datum, comparison, operand);
  addCondition(session, action.datum, action.condition);
}

export const listsInScope = (session: Session, words: string): Datum[] =>
  dataInScope(session, null, words).filter(({ schema }) => typeOf(schema) === "array");

export function askList(session: Session, words: string): GuidedQuestion {
  const choices = listsInScope(session, words)
    .slice(0, MAX_CHOICES)
    .map((datum) => datumChoice(datum, { do: "loop", datum }));
  return { text: "For each item of which list?", choices, typed: { do: "findList" } };
}

export function addLoop({ guided }: Session, datum: Datum): void {
  append(guided, {
    id: newNodeId(),
    kind: "for",
    item: freshName("entry", namesIn(guided.draft)),
    list: listOf(datum),
    body: [],
  });
}
