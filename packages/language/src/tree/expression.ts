import type { JsonSchema } from "../catalog/schema.ts";

export type Expression =
  | { kind: "literal"; value: string | number | boolean | null }
  | { kind: "undefined" }
  | { kind: "bigInteger"; digits: string }
  /** A step's result, a value, a parameter, or a library name such as `Math` or `now`. */
  | { kind: "name"; name: string }
  /** Text parts are never empty and never adjacent. */
  | { kind: "template"; parts: (string | Expression)[] }
  | { kind: "array"; items: (Expression | Spread)[] }
  | ObjectExpression
  /** `optional` is `?.`, which skips the rest of its chain as in JavaScript. */
  | { kind: "member"; object: Expression; property: string; optional?: true }
  | { kind: "index"; object: Expression; index: Expression; optional?: true }
  /** A library function or a method. */
  | { kind: "call"; callee: Expression; args: (Expression | Spread)[] }
  /** Only as an argument of a list method. `types` are the parameters' annotations, if any has one. */
  | { kind: "arrow"; params: Parameter[]; types?: (JsonSchema | null)[]; body: Expression }
  | { kind: "unary"; operator: UnaryOperator; operand: Expression }
  | { kind: "binary"; operator: BinaryOperator; left: Expression; right: Expression }
  | { kind: "conditional"; test: Expression; whenTrue: Expression; whenFalse: Expression }
  /** `named("#wins", "C0123")`. Publishing fills in the id, and the id is what runs. */
  | { kind: "named"; name: string; id?: string }
  /** `raw(value)`: not escaped for its sink. */
  | { kind: "raw"; value: Expression }
  /** `literal("{{a}}")`: text that only looks like a placeholder. */
  | { kind: "verbatim"; text: string }
  /** The TypeScript function given to `code.run`, as written. It evaluates to that text. */
  | { kind: "code"; source: string };

export type ObjectExpression = { kind: "object"; entries: (Property | ComputedProperty | Spread)[] };
export type Property = { kind: "property"; key: string; value: Expression };
type ComputedProperty = { kind: "computed"; key: Expression; value: Expression };
export type Spread = { kind: "spread"; value: Expression };

/** A name, or `[key, value]` taken from a list. */
export type Parameter = string | string[];

export type UnaryOperator = "!" | "-" | "+" | "typeof";
export type BinaryOperator =
  | "+"
  | "-"
  | "*"
  | "/"
  | "%"
  | "**"
  | "==="
  | "!=="
  /** Only with `null` on the right, where these two test for `undefined` as well. */
  | "=="
  | "!="
  | "<"
  | "<="
  | ">"
  | ">="
  | "&&"
  | "||"
  | "??";

export type ExpressionOf<Kind extends Expression["kind"]> = Extract<Expression, { kind: Kind }>;
