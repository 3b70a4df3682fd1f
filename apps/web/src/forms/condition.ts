import { type Expression, sameData } from "@heddle/language";
import { binary, BLANK, literal, member, method, not } from "./expressions.ts";
import type { ValueType } from "./schema-traits";

type Joiner = "&&" | "||";
export type Clause = { subject: Expression; test: Test; operand?: Expression };
export type Group = { joiner: Joiner; members: (Clause | Group)[] };

export type Test = {
  label: string;
  types: ValueType[];
  /** What it compares with: a value like the subject, an item of it, or a list of values like it. */
  takes?: "same" | "text" | "number" | "item" | "list";
  /** It cannot be asked of a subject that is missing. */
  needsValue?: true;
  write(subject: Expression, operand: Expression): Expression;
};

const compare = (label: string, operator: ">" | ">=" | "<" | "<=", types: ValueType[], takes: Test["takes"]): Test => ({
  label,
  types,
  takes,
  needsValue: true,
  write: (a, b) => binary(a, operator, b),
});

const pair = (labels: [string, string], test: Omit<Test, "label">): Test[] => [
  { ...test, label: labels[0] },
  { ...test, label: labels[1], write: (a, b) => not(test.write(a, b)) },
];

const call =
  (name: string) =>
  (a: Expression, b: Expression): Expression =>
    method(a, name, b);

/** Read in this order, so the ones that match any expression come last. */
export const TESTS: Test[] = [
  {
    label: "has no items",
    types: ["list"],
    needsValue: true,
    write: (a) => binary(member(a, "length"), "===", literal(0)),
  },
  { label: "has items", types: ["list"], needsValue: true, write: (a) => binary(member(a, "length"), ">", literal(0)) },
  { label: "is", types: ["text", "number", "any"], takes: "same", write: (a, b) => binary(a, "===", b) },
  { label: "is not", types: ["text", "number", "any"], takes: "same", write: (a, b) => binary(a, "!==", b) },
  ...pair(["is one of", "is none of"], {
    types: ["text", "number", "any"],
    takes: "list",
    needsValue: true,
    write: (a, b) => method(b, "includes", a),
  }),
  compare("is more than", ">", ["number", "any"], "number"),
  compare("is at least", ">=", ["number", "any"], "number"),
  compare("is less than", "<", ["number", "any"], "number"),
  compare("is at most", "<=", ["number", "any"], "number"),
  ...pair(["contains", "does not contain"], {
    types: ["text", "list", "any"],
    takes: "item",
    needsValue: true,
    write: call("includes"),
  }),
  ...pair(["starts with", "does not start with"], {
    types: ["text", "any"],
    takes: "text",
    needsValue: true,
    write: call("startsWith"),
  }),
  ...pair(["ends with", "does not end with"], {
    types: ["text", "any"],
    takes: "text",
    needsValue: true,
    write: call("endsWith"),
  }),
  compare("is after", ">", ["text"], "same"),
  compare("is on or after", ">=", ["text"], "same"),
  compare("is before", "<", ["text"], "same"),
  compare("is on or before", "<=", ["text"], "same"),
  { label: "is no", types: ["boolean"], write: not },
  { label: "is empty", types: ["text", "object", "any"], write: not },
  { label: "is empty or zero", types: ["number"], write: not },
  { label: "is yes", types: ["boolean"], write: (a) => a },
  { label: "has a value", types: ["text", "object", "any", "list"], write: (a) => a },
  { label: "is not empty or zero", types: ["number"], write: (a) => a },
];

const FIRST_TESTS: Record<ValueType, string> = {
  text: "is",
  number: "is",
  any: "is",
  boolean: "is yes",
  list: "has items",
  object: "has a value",
};

export const testNamed = (label: string): Test => TESTS.find((test) => test.label === label)!;
export const firstTestFor = (type: ValueType): Test => testNamed(FIRST_TESTS[type]);
export const blankClause = (): Clause => ({ subject: BLANK, test: testNamed("has a value") });

export function readCondition(e: Expression, typeOf: (subject: Expression) => ValueType): Group {
  const joiner = joinerOf(e) ?? "&&";
  const sides = (part: Expression): Expression[] =>
    part.kind === "binary" && part.operator === joiner ? [...sides(part.left), ...sides(part.right)] : [part];
  return {
    joiner,
    members: sides(e).map((part) => (joinerOf(part) ? readCondition(part, typeOf) : readClause(part, typeOf))),
  };
}

export function writeCondition(item: Clause | Group): Expression {
  if ("test" in item)
    return item.subject.kind === "undefined"
      ? BLANK
      : item.test.write(item.subject, item.operand ?? emptyOperand(item.test));
  const [first = BLANK, ...rest] = item.members.map(writeCondition);
  return rest.reduce((left, right) => binary(left, item.joiner, right), first);
}

function emptyOperand({ takes }: Test): Expression {
  return takes === "list" ? { kind: "array", items: [] } : literal("");
}

function joinerOf(e: Expression): Joiner | undefined {
  return e.kind === "binary" && (e.operator === "&&" || e.operator === "||") ? e.operator : undefined;
}

/** A test matches when writing it with two of the expression's parts gives the expression back. */
function readClause(e: Expression, typeOf: (subject: Expression) => ValueType): Clause {
  const inner = e.kind === "unary" && e.operator === "!" ? e.operand : e;
  const pairs: [Expression, Expression][] = [];
  if (inner.kind === "binary") {
    if (inner.left.kind === "member") pairs.push([inner.left.object, BLANK]);
    pairs.push([inner.left, inner.right]);
  }
  if (inner.kind === "call" && inner.callee.kind === "member" && inner.args[0] && inner.args[0].kind !== "spread") {
    pairs.push(
      inner.callee.object.kind === "array"
        ? [inner.args[0], inner.callee.object]
        : [inner.callee.object, inner.args[0]],
    );
  }
  for (const [subject, operand] of [...pairs, [inner, BLANK] as const]) {
    const written = TESTS.filter((test) => sameData(test.write(subject, operand), e));
    const test = written.find(({ types }) => types.includes(typeOf(subject))) ?? written[0];
    if (test) return { subject, test, operand: test.takes && operand };
  }
  return { subject: e, test: firstTestFor("boolean") };
}
