import type { BinaryOperator, Expression, ExpressionOf, ObjectExpression, Spread } from "../tree/expression.ts";
import { printAnnotation } from "./annotation.ts";
import { INDENT, printAccess, printKey, printNumber, printTemplateText, quote } from "./text.ts";

/** Where an expression starts: the indentation of its line, and the columns used. Without one, it takes one line. */
export type Position = { indent: string; column: number };

const WIDTH = 120;
const [CONDITIONAL, EQUALITY, COMPARISON, UNARY, PRIMARY] = [1, 5, 6, 10, 11];

// oxfmt-ignore
const PRECEDENCE: Record<BinaryOperator, number> = {
  "??": 2, "||": 3, "&&": 4, "===": EQUALITY, "!==": EQUALITY, "==": EQUALITY, "!=": EQUALITY,
  "<": COMPARISON, "<=": COMPARISON, ">": COMPARISON, ">=": COMPARISON,
  "+": 7, "-": 7, "*": 8, "/": 8, "%": 8, "**": 9,
};

export function printExpression(expression: Expression): string {
  return print(expression, undefined);
}

/** Breaks objects and lists over several lines where they would not fit. */
export function printExpressionAt(expression: Expression, position: Position): string {
  return print(expression, position);
}

function print(e: Expression, at: Position | undefined): string {
  switch (e.kind) {
    case "literal":
      if (typeof e.value === "number") return printNumber(e.value);
      if (typeof e.value !== "string") return String(e.value);
      return at && isProse([e.value]) ? `\`${printTemplateText(e.value, true)}\`` : quote(e.value);
    case "undefined":
      return "undefined";
    case "bigInteger":
      return e.digits;
    case "name":
      return e.name;
    case "template": {
      const keepLines = at !== undefined && isProse(e.parts);
      const parts = e.parts.map((part) =>
        typeof part === "string" ? printTemplateText(part, keepLines) : `\${${print(part, undefined)}}`,
      );
      return `\`${parts.join("")}\``;
    }
    case "array":
      return printList("[", e.items, printItem, "]", at);
    case "object":
      return printList("{ ", e.entries, printEntry, " }", at);
    case "member":
      return printOwner(e.object, at) + printAccess(e.property, e.optional);
    case "index":
      return `${printOwner(e.object, at)}${e.optional ? "?." : ""}[${print(e.index, undefined)}]`;
    case "call": {
      const callee = printOwner(e.callee, at);
      return `${callee}(${e.args.map((arg) => printItem(arg, after(at, callee))).join(", ")})`;
    }
    case "arrow":
      return printArrow(e, at);
    case "unary": {
      // Brackets keep `-(5)` apart from the literal -5, and `-(-x)` from `--x`.
      const signed = e.operator === "-" || e.operator === "+";
      const bracket = signed && (e.operand.kind === "unary" || (isNumeral(e.operand) && !isZero(e.operand)));
      const operand = printWithin(e.operand, bracket ? Infinity : UNARY, at);
      return e.operator === "typeof" ? `typeof ${operand}` : e.operator + operand;
    }
    case "binary":
      return printBinary(e, at);
    case "conditional": {
      const test = printWithin(e.test, CONDITIONAL + 1, at);
      return `${test} ? ${printWithin(e.whenTrue, CONDITIONAL + 1, at)} : ${print(e.whenFalse, at)}`;
    }
    case "named":
      return `named(${quote(e.name)}${e.id === undefined ? "" : `, ${quote(e.id)}`})`;
    case "raw":
      return `raw(${print(e.value, at)})`;
    case "verbatim":
      return `literal(${quote(e.text)})`;
    case "code":
      return e.source;
  }
}

/** Long text in several lines, such as an email, reads better with its line breaks. */
function isProse(parts: (string | Expression)[]): boolean {
  const text = parts.filter((part) => typeof part === "string").join("");
  return text.length > 80 && text.includes("\n");
}

function isNumeral(e: Expression): boolean {
  return e.kind === "bigInteger" || (e.kind === "literal" && typeof e.value === "number");
}

function isZero(e: Expression): boolean {
  return e.kind === "literal" && e.value === 0;
}

function precedence(e: Expression): number {
  if (e.kind === "binary") return PRECEDENCE[e.operator];
  if (e.kind === "conditional") return CONDITIONAL;
  if (e.kind === "arrow" || e.kind === "code") return 0;
  return e.kind === "unary" || (isNumeral(e) && print(e, undefined).startsWith("-")) ? UNARY : PRIMARY;
}

function printWithin(e: Expression, least: number, at: Position | undefined): string {
  return precedence(e) < least ? `(${print(e, at)})` : print(e, at);
}

function printOwner(e: Expression, at: Position | undefined): string {
  return printWithin(e, isNumeral(e) ? Infinity : PRIMARY, at);
}

function printBinary({ operator, left, right }: ExpressionOf<"binary">, at: Position | undefined): string {
  const own = PRECEDENCE[operator];
  let [leftLeast, rightLeast] = [own, own + 1];
  if (operator === "**") [leftLeast, rightLeast] = [PRIMARY, own];
  if (own === EQUALITY || own === COMPARISON) leftLeast = rightLeast = COMPARISON + 1;
  if (operator === "??") [leftLeast, rightLeast] = [precedence(left) === own ? own : EQUALITY, EQUALITY];
  const second = printWithin(right, rightLeast, at);
  const text = `${printWithin(left, leftLeast, at)} ${operator} ${second}`;
  // TypeScript would read `a < b, c > (d)` as a call with type arguments.
  return operator === ">" && /^[(`]/.test(second) ? `(${text})` : text;
}

function printArrow(e: ExpressionOf<"arrow">, at: Position | undefined): string {
  const params = e.params.map((param, index) => {
    const type = e.types?.[index];
    return (typeof param === "string" ? param : `[${param.join(", ")}]`) + (type ? `: ${printAnnotation(type)}` : "");
  });
  const head = `(${params.join(", ")}) => `;
  const body = print(e.body, after(at, head));
  return head + (body.startsWith("{") ? `(${body})` : body);
}

function after(at: Position | undefined, text: string): Position | undefined {
  return at && { indent: at.indent, column: at.column + text.length };
}

function printItem(item: Expression | Spread, at: Position | undefined): string {
  return item.kind === "spread" ? `...${print(item.value, at)}` : print(item, at);
}

function printEntry(entry: ObjectExpression["entries"][number], at: Position | undefined): string {
  if (entry.kind === "spread") return printItem(entry, at);
  if (entry.kind === "computed") return `[${print(entry.key, undefined)}]: ${print(entry.value, at)}`;
  if (entry.value.kind === "name" && entry.value.name === entry.key) return entry.key;
  const key = entry.key === "__proto__" ? '["__proto__"]' : printKey(entry.key);
  return `${key}: ${print(entry.value, after(at, `${key}: `))}`;
}

function printList<Item>(
  open: string,
  items: Item[],
  printOne: (item: Item, at: Position | undefined) => string,
  close: string,
  at: Position | undefined,
): string {
  if (items.length === 0) return open.trim() + close.trim();
  const flat = open + items.map((item) => printOne(item, undefined)).join(", ") + close;
  if (!at || (at.column + flat.length + 2 <= WIDTH && !flat.includes("\n"))) return flat;
  const indent = at.indent + INDENT;
  const lines = items.map((item) => `${indent}${printOne(item, { indent, column: indent.length })},\n`);
  return `${open.trim()}\n${lines.join("")}${at.indent}${close.trim()}`;
}
