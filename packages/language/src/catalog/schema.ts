import type { Json } from "../values/json.ts";

export type SchemaType = "string" | "number" | "integer" | "boolean" | "null" | "array" | "object";

/** Where a text ends up, which decides how the values joined into it are escaped. */
export type Sink = "mrkdwn" | "markdown" | "html" | "soql" | "url" | "header";

/** JSON Schema 2020-12 with Heddle's own keywords. Importers turn older dialects into this one. */
export type JsonSchema = {
  type?: SchemaType | SchemaType[];
  title?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
  items?: JsonSchema;
  enum?: Json[];
  const?: Json;
  default?: Json;
  /** Also the options of a picklist that accepts other values. */
  examples?: Json[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  /** Resolved in the root schema, then in the app's shared `definitions` as `#/$defs/NAME`. */
  $ref?: string;
  $defs?: Record<string, JsonSchema>;
  /** The standard ones, and `cron`, `time-zone`, `time-span` (`10m`, `2d`), `json-schema` and `code`. */
  format?: string;
  pattern?: string;
  minimum?: number;
  maximum?: number;
  minLength?: number;
  maxLength?: number;
  minItems?: number;
  maxItems?: number;
  /** `text/markdown` on an output: a sink renders it instead of escaping it. */
  contentMediaType?: string;
  /** The lookup that turns a `named(…)` here into an id, such as `slack.channel`. */
  "x-ref"?: string;
  "x-sink"?: Sink;
  /** A request's body. Values joined into it are escaped for the content type that the headers in this input give. */
  "x-typed-by"?: string;
  /** Masked in run history. */
  "x-secret"?: true;
  /** A value that the builder may never invent. */
  "x-role"?: "recipient" | "place" | "time";
  /** Its keys are all in lower case, as those of received headers are. */
  "x-lower-case"?: true;
  "x-multiline"?: true;
  /** Forms tuck it away until it is asked for. */
  "x-advanced"?: true;
  /** What forms and cards call those of its choices that are named otherwise in code. */
  "x-labels"?: Record<string, string>;
  /** In a connection's form: each choice's title, and the fields beside it that it uses, with their titles. */
  "x-choices"?: Record<string, { title: string; fields: Record<string, string>; required: string[] }>;
  /** Fields that exist but cannot be used here, each with the reason: read-only, or not filterable. */
  "x-refused"?: Record<string, string>;
  /** In an output: stands for the schema literal given in this input. */
  "x-schema-from"?: string;
  /** In an output: one of the texts listed in this input. */
  "x-enum-from"?: string;
  /** In a variable's annotation: TypeScript's `undefined`, which JSON Schema lacks. */
  "x-undefined"?: true;
  /** Its `examples` are a picklist's options: other values are allowed, and get a warning. */
  "x-picklist"?: true;
  /** An `undefined` at or below it stops the step, since leaving a filter out would match everything. */
  "x-filter"?: true;
  [keyword: string]: unknown;
};
