const LABEL = "[Demo stand-in, not a model]";

const EXCERPT_LENGTH = 240;

export type Schema = {
  type?: string | string[];
  enum?: unknown[];
  anyOf?: Schema[];
  format?: string;
  properties?: Record<string, Schema>;
  required?: string[];
  items?: Schema;
  minItems?: number;
  maxLength?: number;
  minimum?: number;
  maximum?: number;
};

/** The start of what it was given, under a label that nobody could take for a model's work. */
export function excerpt(material: string, maxLength = Infinity): string {
  const text = material.replaceAll(/\s+/g, " ").trim();
  return `${LABEL} ${text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text}`
    .slice(0, maxLength)
    .toWellFormed();
}

function textFor({ format, maxLength }: Schema, material: string): string {
  const now = new Date().toISOString();
  if (format === "date" || format === "date-time") return format === "date" ? now.slice(0, 10) : now;
  if (format === "email") return /[\w.+-]{1,64}@[\w-]+(\.[\w-]+)+/.exec(material)?.[0] ?? "stand-in@demo.example";
  return format === "uri" ? "https://demo.example" : excerpt(material, maxLength);
}

/** A value that fits the schema. A choice is the first one that the material names, or else the last. */
export function valueFor(schema: Schema, material: string): unknown {
  const {
    enum: choices,
    anyOf,
    properties = {},
    required = [],
    items = {},
    minItems = 0,
    minimum = -Infinity,
    maximum = Infinity,
  } = schema;
  if (choices)
    return choices.find((choice) => material.toLowerCase().includes(String(choice).toLowerCase())) ?? choices.at(-1);
  if (anyOf?.[0]) return valueFor(anyOf[0], material);
  switch ([schema.type].flat()[0] ?? (schema.properties && "object")) {
    case "object":
      return Object.fromEntries(required.map((name) => [name, valueFor(properties[name] ?? {}, material)]));
    case "array":
      return minItems > 0 ? Array.from({ length: Math.min(minItems, 3) }, () => valueFor(items, material)) : [];
    case "number":
    case "integer":
      return Math.min(maximum, Math.max(minimum, Number(/\d{1,12}/.exec(material)?.[0] ?? 0)));
    case "boolean":
      return false;
    case "null":
      return null;
    default:
      return textFor(schema, material);
  }
}
