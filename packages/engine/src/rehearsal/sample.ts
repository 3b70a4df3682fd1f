import { alternativesOf, type Json, type JsonSchema, typesOf, validateValue } from "@heddle/language";
import { textProblem } from "@heddle/language/values/constraints";
import { textLike } from "./sample-pattern.ts";

const FORMATS: Record<string, string> = {
  email: "sample@example.com",
  uri: "https://example.com/sample",
  url: "https://example.com/sample",
  date: "2027-01-04",
  time: "09:00:00Z",
  "date-time": "2027-01-04T09:00:00.000Z",
  uuid: "00000000-0000-4000-8000-000000000000",
  hostname: "example.com",
  ipv4: "192.0.2.1",
  cron: "0 9 * * 1-5",
  "time-zone": "UTC",
  "time-span": "10m",
};

/** A field named like this is likely to be passed to an input or a function that wants the format. */
const LIKELY_FORMATS: [RegExp, string][] = [
  [/e-?mail(_?address)?$/i, "email"],
  [/url$/i, "uri"],
  [/time_?zone$/i, "time-zone"],
  [/[a-z](At|_at|Time|_time)$|^(time|timestamp)$/, "date-time"],
  [/(^d|_d|D)ate$/, "date"],
];

/** Past these, only what is required is filled in, so that a recursive or huge schema gives a small sample. */
const OPTIONAL_DEPTH = 4;
const OPTIONAL_FIELDS = 3000;
const MOST_DEPTH = 12;
const MOST_FIELDS = 20_000;

/** A value that fits the schema, the same every time, with its optional fields present and nothing null. */
export function sampleFor(root: JsonSchema): Json {
  let fields = 0;

  function sample(schema: JsonSchema, name: string, depth: number): Json {
    const options = alternativesOf(schema, root);
    const isNull = (option: JsonSchema): boolean => option.type === "null";
    const deep = depth > OPTIONAL_DEPTH;
    const chosen = (deep ? options.find(isNull) : undefined) ?? options.find((option) => !isNull(option));
    if (!chosen || depth > MOST_DEPTH || ++fields > MOST_FIELDS) return null;
    if (chosen.const !== undefined) return chosen.const;
    const fits = (value: Json | undefined): boolean =>
      value != null && validateValue({ ...chosen, $defs: root.$defs }, value).length === 0;
    // Published examples are often out of step with their own schemas.
    const listed =
      asList(chosen.enum).find((value) => value !== null) ?? [...asList(chosen.examples), chosen.default].find(fits);
    if (listed !== undefined) return listed;
    const types = typesOf(chosen);
    const implied = chosen.properties ? "object" : chosen.items ? "array" : undefined;
    switch (types ? types.find((type) => type !== "null") : implied) {
      case "string":
        return sampleText(chosen, name);
      case "integer":
      case "number":
        return sampleNumber(chosen, types!.includes("integer"));
      case "boolean":
        return true;
      case "array": {
        const length = Math.min(Math.max(chosen.minItems ?? 0, deep ? 0 : 1), chosen.maxItems ?? 100, 100);
        return Array.from({ length }, () => sample(chosen.items ?? {}, name, depth + 1));
      }
      case "object": {
        const required = asList(chosen.required);
        const wanted = Object.entries(chosen.properties ?? {}).filter(
          ([key]) => required.includes(key) || (depth < OPTIONAL_DEPTH && fields < OPTIONAL_FIELDS),
        );
        return Object.fromEntries(wanted.map(([key, field]) => [key, sample(field, key, depth + 1)]));
      }
      default:
        return types ? null : {};
    }
  }

  return sample(root, "text", 0);
}

function asList<Item>(list: Item[] | undefined): Item[] {
  return Array.isArray(list) ? list : [];
}

/** An id from one step is often given to the next, which holds it to the same pattern. */
function sampleText(schema: JsonSchema, name: string): string {
  const { pattern, minLength = 0 } = schema;
  const plain = plainText(schema, name);
  if (typeof pattern !== "string" || textProblem(schema, plain) === undefined) return plain;
  for (const repeats of [1, 0, minLength, 8]) {
    const text = textLike(pattern, repeats);
    if (text !== undefined && textProblem(schema, text) === undefined) return text;
  }
  return plain;
}

function plainText({ format, title, minLength = 0, maxLength }: JsonSchema, name: string): string {
  if (format !== undefined && Object.hasOwn(FORMATS, format)) return FORMATS[format]!;
  const guess = FORMATS[LIKELY_FORMATS.find(([names]) => names.test(name) || names.test(title ?? ""))?.[1] ?? ""];
  return (guess ?? `Sample ${name}`).padEnd(Math.min(minLength, 10_000), "x").slice(0, maxLength);
}

function sampleNumber(schema: JsonSchema, whole: boolean): number {
  const { minimum = -Infinity, maximum = Infinity, exclusiveMinimum, exclusiveMaximum, multipleOf } = schema;
  const above = typeof exclusiveMinimum === "number" ? exclusiveMinimum : -Infinity;
  const below = typeof exclusiveMaximum === "number" ? exclusiveMaximum : Infinity;
  const [low, high] = [Math.max(minimum, above), Math.min(maximum, below)];
  const step = typeof multipleOf === "number" && multipleOf > 0 ? multipleOf : whole ? 1 : undefined;
  const candidates = [1, low, low + (step ?? 1), high, high - (step ?? 1), (low + high) / 2]
    .filter(Number.isFinite)
    .map((value) => (step ? Math.ceil(value / step) * step : value));
  return candidates.find((value) => value >= minimum && value <= maximum && value > above && value < below) ?? 1;
}

/** What a step answers when nothing is scripted for it. */
export function sampleAnswer(step: string, output: JsonSchema): Json {
  const sample = sampleFor(output);
  return step === "http.request" ? { ...(sample as object), status: 200 } : sample;
}
