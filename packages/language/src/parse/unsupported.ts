import type * as t from "@babel/types";
import { foreignGlobalAdvice, foreignMethodAdvice } from "../library/foreign.ts";
import type { Reader } from "./reader.ts";

const HELPERS =
  "Functions are not supported. Write the expression where it is needed, name it with const, or put the code in code.run.";
const TYPES = "Named types are not supported. Write the type in place, as in let best: { name: string } | null = null.";
const CASTS =
  "Type assertions are not supported, since types come from the schemas. Remove it, or convert with String(value) or Number(value).";
const PATTERNS = "Destructuring works only where names are declared. Assign each one, as in first = pair[0].";
const TOP = "import and export belong at the top of the file. Remove this one.";

const BY_KIND: Partial<Record<t.Node["type"], string>> = {
  SwitchStatement: "switch is not supported. Use if / else if / else.",
  ForStatement:
    "A counting for loop is not supported. Use for (const item of list), or while (condition) with a let counter.",
  ForInStatement: "for…in is not supported. Use for (const key of Object.keys(value)).",
  DoWhileStatement: "do…while is not supported. Use while (true) { …; if (done) break; }.",
  LabeledStatement: "Labels are not supported. Set a let flag, and test it in the outer loop with if (flag) break.",
  BlockStatement: "A bare { } block is not supported. Remove its braces.",
  DebuggerStatement: "debugger is not supported. Remove it: each step's input and output are in the run's history.",
  FunctionDeclaration: HELPERS,
  FunctionExpression: HELPERS,
  ArrowFunctionExpression: HELPERS,
  ObjectMethod: HELPERS,
  ClassDeclaration: "Classes are not supported. Use a plain object, or put the code in code.run.",
  TSEnumDeclaration: 'enum is not supported. Use text values, such as const level = "high".',
  TSInterfaceDeclaration: TYPES,
  TSTypeAliasDeclaration: TYPES,
  TSTypeReference: TYPES,
  TSAsExpression: CASTS,
  TSTypeAssertion: CASTS,
  TSSatisfiesExpression: "satisfies is not supported. Remove it: the checker knows the types.",
  TSNonNullExpression: "The ! assertion is not supported. Give a fallback with ??, use ?., or test the value with if.",
  RegExpLiteral:
    "Regular expressions are not supported. Use includes, startsWith, split or replaceAll with plain text, or code.run.",
  TaggedTemplateExpression:
    "Tagged templates are not supported. Use a plain template string: values are escaped for their input.",
  SequenceExpression: "The comma operator is not supported. Write one statement for each part.",
  ThisExpression: "this is not supported. Use the trigger and the names that steps declare.",
  AwaitExpression:
    "await cannot stand inside an expression. Give the step a line of its own, const result = await app.step({ … }), and then use result.",
  ObjectPattern: PATTERNS,
  ArrayPattern: PATTERNS,
  AssignmentPattern: "Default values are not supported. Use value ?? fallback.",
  RestElement: "Rest parameters are not supported. Name each one, or use slice.",
  ImportDeclaration: TOP,
  ExportNamedDeclaration:
    "A workflow file exports only export default workflow({ … }). Move this inside run, without export.",
};

const BY_OPERATOR: Record<string, string> = {
  "==": "== is only for value == null. Use ===, and convert with String(value) or Number(value) where types differ.",
  "!=": "!= is only for value != null. Use !==, and convert with String(value) or Number(value) where types differ.",
  in: 'The in operator is not supported. Use value.key !== undefined, or Object.keys(value).includes("key").',
  instanceof: "instanceof is not supported. Use typeof or Array.isArray. In catch, error.message is always there.",
  delete: "delete is not supported, since values never change. Build a new object, as in { ...value, key: undefined }.",
  void: "void is not supported. Write undefined, or await the step.",
};

/** Says that this piece of TypeScript is outside the subset, and what to write instead. */
export function adviceFor(syntax: t.Node, reader: Reader): string {
  switch (syntax.type) {
    case "BinaryExpression":
    case "UnaryExpression":
      return (
        BY_OPERATOR[syntax.operator] ??
        `The operator ${syntax.operator} is not supported. Use arithmetic, && and ||, or code.run.`
      );
    case "UpdateExpression": {
      const name = reader.brief(syntax.argument, "count");
      if (syntax.argument.type !== "Identifier") return changeAdvice(name);
      return `${syntax.operator} is not supported. Write ${name} = ${name} ${syntax.operator[0]} 1 as a statement.`;
    }
    case "AssignmentExpression":
      return assignmentAdvice(syntax, reader);
    case "NewExpression":
      return (
        foreignGlobalAdvice(reader.brief(syntax.callee)) ??
        "new is not supported. Use a plain object or list, or code.run."
      );
    case "CallExpression":
    case "OptionalCallExpression":
      return callAdvice(syntax, reader);
    default:
      return (
        BY_KIND[syntax.type] ??
        `${reader.brief(syntax, "This")} is not supported here. Use steps, const, let, if, for and while, or put the code in code.run.`
      );
  }
}

function changeAdvice(target: string): string {
  return `${target} cannot be changed, since values never change. Declare the whole with let, and assign a new one: value = { ...value, key: newValue }.`;
}

function assignmentAdvice({ left, operator, right }: t.AssignmentExpression, reader: Reader): string {
  if (left.type === "MemberExpression")
    return changeAdvice(reader.brief(left, "A field")) + (operator === "=" ? " To compare, use ===." : "");
  if (left.type !== "Identifier") return adviceFor(left, reader);
  if (operator === "=") return "An assignment must be a statement of its own. To compare, use ===.";
  const value = /Binary|Logical|Conditional/.test(right.type) ? `(${reader.brief(right)})` : reader.brief(right);
  return `${operator} is not supported. Write ${left.name} = ${left.name} ${operator.slice(0, -1)} ${value}.`;
}

function callAdvice({ callee }: t.CallExpression | t.OptionalCallExpression, reader: Reader): string {
  const member = callee.type === "MemberExpression" || callee.type === "OptionalMemberExpression" ? callee : undefined;
  const root = reader.brief(member?.object ?? callee, "list");
  if (!member && (root === "each" || root === "parallel")) return `Write await before ${root}(…).`;
  const known = foreignGlobalAdvice(root) ?? (member && foreignMethodAdvice(reader.brief(member.property), root));
  if (known) return known;
  if (!member) return HELPERS;
  return `The result of this call is not used. If it is a step, write await ${reader.brief(callee, "app.step")}({ … }); otherwise name its result with const.`;
}
