import {
  alternativesOf,
  type Expression,
  inputAt,
  type Json,
  type JsonSchema,
  schemaAtPath,
  stringifyJson,
  TRIGGER_ID,
} from "@heddle/language";
import { capitalize, nameInWords } from "@heddle/language/views/words";
import type { Entry } from "../discover/render-catalog.ts";
import { plainSchema, typeOf } from "./data.ts";
import { callAt } from "./draft.ts";
import type { Session, Target } from "./state.ts";

/** An input as a question sees it. For a list, `schema` is that of one item. */
export type Slot = {
  title: string;
  description: string;
  schema: JsonSchema;
  isList: boolean;
  /** A filter's field that takes either a value or an object of comparisons. */
  isComparison: boolean;
  variants: string[];
};

/** A filter's `{ atLeast: … }`, beside its plain value. */
function comparisonsOf(schema: JsonSchema, root: JsonSchema): JsonSchema | undefined {
  const [first, ...others] = alternativesOf(schema, root).filter(({ type }) => type !== "null");
  return first?.properties || typeOf(first ?? {}) === "boolean"
    ? undefined
    : others.find(({ properties }) => properties);
}

export function slotAt(session: Session, { nodeId, path }: Target): Slot {
  const call = callAt(session, nodeId);
  const root = call?.schema ?? {};
  const whole = plainSchema(schemaAtPath(root, path) ?? {}, root).schema;
  const isList = typeOf(whole) === "array";
  const name = path.findLast((key) => !/^\d+$/.test(key)) ?? "";
  const { variants } = call?.entry ?? {};
  return {
    title: whole.title ?? capitalize(nameInWords(name)),
    description: whole.description ?? "",
    schema: isList ? { "x-role": whole["x-role"], ...plainSchema(whole.items ?? {}, root).schema } : whole,
    isList,
    isComparison: comparisonsOf(schemaAtPath(root, path) ?? {}, root) !== undefined,
    variants: variants?.by === path.join(".") ? Object.keys(variants.cases) : [],
  };
}

const isProse = ({ schema }: Slot): boolean =>
  typeOf(schema) === "string" &&
  !schema.enum &&
  !schema["x-picklist"] &&
  !schema.format &&
  !schema.pattern &&
  !schema["x-ref"] &&
  !schema["x-role"];

export const fitted = ({ isList }: Slot, value: Expression): Expression =>
  isList && value.kind !== "array" ? { kind: "array", items: [value] } : value;

/** Lookups of people also take an email address. */
export const takesPerson = ({ schema }: Slot): boolean =>
  schema["x-ref"]
    ? /\.(user|approver)$/.test(schema["x-ref"])
    : schema["x-role"] === "recipient" || schema.format === "email";

export const takesAnything = (schema: JsonSchema): boolean =>
  Object.keys(schema).every((key) => key === "title" || key === "description");

/** Whether all that a step needs is a channel and something to say there. */
export function isPost({ input }: Entry): boolean {
  const needed = (input.required ?? []).map((key) => input.properties?.[key] ?? {});
  return (
    needed.length === 2 &&
    needed.some((each) => each["x-ref"]?.endsWith(".channel")) &&
    needed.some((each) => each["x-sink"])
  );
}

export function fixedOptions({ schema, variants }: Slot): Json[] {
  if (typeOf(schema) === "boolean") return [true, false];
  return (variants.length > 0 ? variants : (schema.enum ?? (schema["x-picklist"] ? schema.examples : []) ?? [])).filter(
    (option) => option !== null,
  );
}

export const labelOf = (value: Json): string =>
  typeof value === "string" ? value : typeof value === "boolean" ? (value ? "Yes" : "No") : stringifyJson(value);

export const isId = (name: string): boolean => /\bids?\b/i.test(name);

/** An id must be there as it is: a message's fallbacks and labels would only hide that it is not. */
export const isMessage = (slot: Slot): boolean => isProse(slot) && !isId(`${slot.title} ${slot.description}`);

/** The fields of an object input, or the inputs of a step. */
export function fieldsAt(
  session: Session,
  { nodeId, path }: Target,
): { key: string; label: string; schema: JsonSchema }[] {
  const root = callAt(session, nodeId)?.schema ?? {};
  const whole = schemaAtPath(root, path) ?? {};
  const { properties = {} } = comparisonsOf(whole, root) ?? plainSchema(whole, root).schema;
  return Object.entries(properties).map(([key, schema]) => ({
    key,
    label: schema.title ?? capitalize(nameInWords(key)),
    schema,
  }));
}

export const TRIGGER: Target = { nodeId: TRIGGER_ID, path: [] };

/** The trigger's optional inputs that are still empty. */
export const emptySettings = (session: Session): ReturnType<typeof fieldsAt> =>
  fieldsAt(session, TRIGGER).filter(({ key }) => !inputAt(session.guided.draft.trigger!.input, key));
