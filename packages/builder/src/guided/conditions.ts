import { describeNode, type Expression, findNode, findStep, toExpression, walkNodes } from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { readNumber, spansFor } from "./amounts.ts";
import { addCondition, conditioned } from "./branches.ts";
import {
  bodyField,
  dataAt,
  datumChoice,
  guessedBodyFields,
  isNumeric,
  isPrevious,
  itemsOf,
  listOf,
  member,
  methodCall,
  NOW,
  optionsOf,
  orElse,
  ownName,
  rankData,
  takesFields,
  typeOf,
} from "./data.ts";
import {
  again,
  type Comparison,
  type Condition,
  type Datum,
  type GuidedChoice,
  type GuidedQuestion,
  MAX_CHOICES,
  type Session,
} from "./state.ts";
import { isId } from "./slot.ts";
import { read, rest } from "./unmet.ts";
import { DAYS, wordsIn } from "./wording.ts";

type Operand = string | number;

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
const SEARCHES: [Comparison, string][] = [
  ["includes", "contains"],
  ["excludes", "does not contain"],
];

const binary = (
  operator: Exclude<Comparison, "includes" | "excludes"> | "&&" | "||",
  left: Expression,
  right: Expression,
): Expression => ({
  kind: "binary",
  operator,
  left,
  right,
});

const not = (operand: Expression): Expression => ({ kind: "unary", operator: "!", operand });

function clockData({ person }: Session): Datum[] {
  const dates: Expression = { kind: "name", name: "dates" };
  const zone = toExpression(person.timeZone);
  const hour = methodCall(dates, "format", NOW, toExpression("H"), zone);
  return [
    {
      label: "Day of the week",
      expression: methodCall(dates, "weekday", NOW, zone),
      schema: { type: "string", enum: DAYS },
    },
    {
      label: "Hour of the day (0 to 23)",
      expression: { kind: "call", callee: { kind: "name", name: "Number" }, args: [hour] },
      schema: { type: "integer" },
    },
  ].map((datum) => ({ ...datum, canBeEmpty: false }) as Datum);
}

/** What a condition can test: what the step in hand can read or has found, each item of a found list, and the clock. */
export function subjects(session: Session): Datum[] {
  const { guided, catalog } = session;
  const id = conditioned(session);
  const stepOf = (nodeId = ""): string => {
    const node = findNode(guided.draft, nodeId);
    return node?.kind === "step" ? node.step : "";
  };
  const isLookup = !guided.replacing && findStep(catalog, stepOf(id ?? ""))?.effect === "read";
  const data = dataAt(session, isLookup ? null : id)
    // A bad status fails the request, so a test of it would never hold.
    .filter((datum) => stepOf(datum.source) !== "http.request" || ownName(datum) !== "Status");
  const items = guided.replacing
    ? []
    : data.filter(({ source }) => findNode(guided.draft, source ?? "")).flatMap(itemsOf);
  return [...data, ...items, ...clockData(session)];
}

/** The latest step whose failure could be the condition. */
export function failureChoices({ guided: { draft, replacing }, catalog }: Session): GuidedChoice[] {
  const nodes = replacing ? [] : [...walkNodes(draft.steps)];
  const request = nodes.findLast((node) => node.kind === "step" && node.step === "http.request");
  if (!request || nodes.some((node) => node.kind === "try" && node.body.includes(request))) return [];
  const detail = "It cannot be reached, or its status is outside 2xx.";
  return [
    {
      label: `Only when “${describeNode(request, catalog)}” fails`,
      detail,
      action: { do: "onFailure", nodeId: request.id },
    },
  ];
}

/** People test a status or an amount far more often than an id. */
const appeal = (datum: Datum): number =>
  isId(ownName(datum)) || isPrevious(datum)
    ? -1
    : Number(datum.source !== undefined && (optionsOf(datum).length > 0 || isNumeric(datum.schema)));

export function askSubject(session: Session, typed?: string): GuidedQuestion {
  const words = typed ?? rest(session);
  const declared =
    typed === undefined
      ? guessedBodyFields(session, "string", words)
      : /^[\w-]+$/.test(typed) && takesFields(session)
        ? [bodyField(session, typed)]
        : [];
  const { named, others } = rankData(subjects(session), words);
  const data = [...named, ...declared, ...others.toSorted((a, b) => appeal(b) - appeal(a))].map((datum) =>
    datumChoice(datum, { do: "subject", datum }),
  );
  const isMiss = typed !== undefined && named.length + declared.length === 0;
  return {
    text: `${isMiss ? `No field is called “${typed}”. ` : ""}What does it depend on?`,
    hint: "Or type the name of a field",
    choices: [...(typed === undefined ? failureChoices(session) : []), ...data].slice(0, MAX_CHOICES),
    typed: { do: "findCondition" },
  };
}

export function askComparison(datum: Datum): GuidedQuestion {
  const { expression, schema, canBeEmpty } = datum;
  const settled = (label: string, test: Expression): GuidedChoice => ({
    label,
    action: { do: "condition", condition: { datum, test } },
  });
  const compared = ([comparison, label]: [Comparison, string]): GuidedChoice => ({
    label,
    action: { do: "compare", datum, comparison },
  });
  const choices: GuidedChoice[] = [];
  if (typeOf(schema) === "array") {
    const length = member(listOf(datum), "length", false);
    choices.push(
      settled("has any items", binary(">", length, toExpression(0))),
      settled("is empty", binary("===", length, toExpression(0))),
    );
  } else if (typeOf(schema) === "boolean")
    choices.push(settled("is yes", expression), settled("is no", not(expression)));
  else if (isNumeric(schema)) choices.push(...[...ORDERINGS, ...EQUALITIES].map(compared));
  else {
    const orderings = datum.bodyField === undefined ? [] : ORDERINGS;
    choices.push(...[...EQUALITIES, ...(schema.enum ? [] : SEARCHES), ...orderings].map(compared));
    if (canBeEmpty) choices.push(settled("is set", expression), settled("is not set", not(expression)));
  }
  return { text: `Only when ${datum.label}…`, choices, typed: { do: "subject", datum } };
}

function compare(datum: Datum, comparison: Comparison, operand: Operand): Expression {
  const { expression, canBeEmpty } = datum;
  const lowered = methodCall(canBeEmpty ? orElse(expression, toExpression("")) : expression, "toLowerCase");
  const wanted = toExpression(String(operand).toLowerCase());
  if (comparison === "includes") return methodCall(lowered, "includes", wanted);
  if (comparison === "excludes") return not(methodCall(lowered, "includes", wanted));
  // Someone who types "urgent" means "Urgent" too, and the run would otherwise never act.
  if (typeof operand === "string" && !optionsOf(datum).includes(operand)) return binary(comparison, lowered, wanted);
  const test = binary(comparison, expression, toExpression(operand));
  if (!canBeEmpty || comparison === "===" || comparison === "!==") return test;
  // An empty value is neither more nor less than anything.
  if (comparison.startsWith(">") && Number(operand) > 0)
    return binary(comparison, orElse(expression, toExpression(0)), toExpression(operand));
  return binary(
    "&&",
    binary("===", { kind: "unary", operator: "typeof", operand: expression }, toExpression("number")),
    test,
  );
}

/** With several operands: it is any of them, or it is none of them. */
export function conditionOn(datum: Datum, comparison: Comparison, operands: Operand[], means?: string): Condition {
  const isNumber = datum.bodyField !== undefined && typeof operands[0] === "number";
  const typed = isNumber ? { ...datum, schema: { type: "number" as const } } : datum;
  const joint = comparison === "!==" || comparison === "excludes" ? "&&" : "||";
  const test = operands.map((each) => compare(typed, comparison, each)).reduce((a, b) => binary(joint, a, b));
  return { datum: typed, test, means };
}

const wantsNumber = ({ schema }: Datum, comparison: Comparison): boolean =>
  isNumeric(schema) || ORDERINGS.some(([ordering]) => ordering === comparison);

function operandsFor(
  session: Session,
  datum: Datum,
  comparison: Comparison,
  words: string,
): { label: string; value: Operand }[] {
  if (wantsNumber(datum, comparison)) {
    const spans = spansFor(ownName(datum), words);
    const numbers = wordsIn(words, "number").flatMap(({ text }) => {
      const value = readNumber(text);
      return value === undefined ? [] : [{ label: text, value }];
    });
    return spans.length > 0 ? spans : numbers;
  }
  const said = read(session).phrases.flatMap((phrase) =>
    phrase.words.filter(({ kind }) => kind !== "logic" && kind !== "me"),
  );
  const options = rankTexts(optionsOf(datum), words, (title) => ({ title }));
  const values =
    options.length > 0 ? options : said.map(({ text, kind }) => (kind === "quote" ? text.slice(1, -1) : text));
  return values.map((value) => ({ label: value, value }));
}

export function askOperand(
  session: Session,
  datum: Datum,
  comparison: Comparison,
  words = rest(session),
): GuidedQuestion {
  return {
    text: wantsNumber(datum, comparison) ? "Which number?" : "Which value?",
    hint: wantsNumber(datum, comparison) ? "Type it" : "Type it. Put “or” between several",
    choices: operandsFor(session, datum, comparison, words)
      .slice(0, MAX_CHOICES)
      .map(({ label, value }) => ({
        label,
        action: { do: "condition", condition: conditionOn(datum, comparison, [value], label) },
      })),
    typed: { do: "typeOperand", datum, comparison },
  };
}

export function typeOperand(
  session: Session,
  datum: Datum,
  comparison: Comparison,
  text: string,
): GuidedQuestion | void {
  const retry = (problem: string): GuidedQuestion => again(problem, askOperand(session, datum, comparison, text));
  if (wantsNumber(datum, comparison)) {
    const number = spansFor(ownName(datum), text)[0]?.value ?? readNumber(text);
    return number === undefined
      ? retry("That is not a number.")
      : addCondition(session, conditionOn(datum, comparison, [number], text));
  }
  const options = comparison === "includes" || comparison === "excludes" ? [] : optionsOf(datum);
  const optionFor = (given: string): string | undefined =>
    options.find((each) => each.toLowerCase() === given.toLowerCase());
  const given = optionFor(text) ? [text] : text.split(/\s+or\s+/i).map((each) => each.replace(/^["“](.*)["”]$/, "$1"));
  const unknown = options.length > 0 ? given.find((each) => !optionFor(each)) : undefined;
  if (unknown !== undefined) return retry(`“${unknown}” is not one of its values.`);
  return addCondition(
    session,
    conditionOn(
      datum,
      comparison,
      given.map((each) => optionFor(each) ?? each),
    ),
  );
}
