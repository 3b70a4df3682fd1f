import {
  type Expression,
  findNode,
  newNodeId,
  type Node,
  printField,
  toExpression,
  walkExpression,
} from "@heddle/language";
import { positionOf } from "@heddle/language/edits/positions";
import { rankTexts } from "@heddle/language/search/text-index";
import { labelOf } from "./slot.ts";
import { account, mentions } from "./wording.ts";
import {
  bodyField,
  dataInScope,
  datumChoice,
  listOf,
  guessedBodyFields,
  isNumeric,
  methodCall,
  optionsOf,
  orElse,
  ownName,
  startsByWebhook,
  typeOf,
} from "./data.ts";
import { append, declareBodyField, edit } from "./draft.ts";
import { readNumber } from "./set-input.ts";
import { spansFor } from "./time-spans.ts";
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

/** The step that a condition is put on: the one in hand, if it has been filled in. */
function conditioned({ guided }: Session): string | null {
  return findNode(guided.draft, guided.current ?? "")?.kind === "step" ? guided.current : null;
}

export function askSubject(session: Session, typed?: string): GuidedQuestion {
  const named =
    typed !== undefined && /^[\w-]+$/.test(typed) && startsByWebhook(session) ? [bodyField(session, typed)] : [];
  const known = dataInScope(session, conditioned(session), typed ?? session.guided.rest);
  const data = [
    ...named,
    ...(typed === undefined ? guessedBodyFields(session, "string", session.guided.rest) : []),
    ...known,
  ];
  return {
    text: "What does it depend on?",
    hint: "Or type the name of a field",
    choices: data.slice(0, MAX_CHOICES).map((datum) => datumChoice(datum, { do: "subject", datum })),
    typed: { do: "findCondition" },
  };
}

/** Conditions that the request seems to hold and the draft does not: a value's option or its name is still unexplained. */
export function suggestedConditions(session: Session): GuidedChoice[] {
  const { rest, wish } = session.guided;
  if (conditioned(session) === null) return [];
  const data = dataInScope(session, conditioned(session), rest);
  const suggestions = [...Map.groupBy(data, ownName).values()].flatMap(([datum]): GuidedChoice[] => {
    const [name, option] = [ownName(datum!), optionsOf(datum!).find((each) => mentions(rest, each))];
    if (option) return [{ label: `Only when ${name} is “${option}”`, action: conditionAction(datum!, "===", option) }];
    const isNamed = mentions(rest, name) && (!mentions(wish, name) || /\d/.test(wish));
    const isMeant = isNumeric(datum!.schema) && (isNamed || spansFor(name, rest).length > 0);
    return isMeant ? [{ label: `Only when ${name}…`, action: { do: "subject", datum: datum! } }] : [];
  });
  return suggestions.slice(0, 2);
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
    const orderings = isNumeric(schema) || datum.bodyField !== undefined ? ORDERINGS : [];
    choices.push(...(isNumeric(schema) ? [...orderings, ...EQUALITIES] : [...EQUALITIES, ...orderings]).map(compared));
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
  const options = optionsOf(datum);
  const numbers = (guided.rest.match(/\d[\d,]*(?:\.\d+)?(?<!,)/g) ?? []).flatMap((digits) => readNumber(digits) ?? []);
  const values = wantsNumber(datum, comparison) ? numbers : rankTexts(options, words, (title) => ({ title }));
  const spans = spansFor(ownName(datum), guided.rest);
  const offers = spans.length > 0 ? spans : values.map((value) => ({ label: labelOf(value), value }));
  return {
    text: wantsNumber(datum, comparison) ? "Which number?" : "Which value?",
    hint: "Type it",
    choices: offers
      .slice(0, MAX_CHOICES)
      .map(({ label, value }) => ({ label, action: conditionAction(datum, comparison, value) })),
    typed: { do: "typeOperand", datum, comparison },
  };
}

/** Puts a branch around the step in hand, and around the new steps just before it that the condition does not read. */
export function addCondition(session: Session, datum: Datum, condition: Expression): void {
  const { guided } = session;
  if (datum.bodyField !== undefined) declareBodyField(guided, datum.bodyField, datum.schema);
  const spans = spansFor(ownName(datum), guided.rest).map(({ label }) => label);
  account(guided, [ownName(datum), printField(condition), ...spans].join(" "));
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
    ? (readNumber(text) ?? spansFor(ownName(datum), text)[0]?.value)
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
