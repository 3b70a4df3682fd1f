import {
  alternativesOf,
  applyEdits,
  type Expression,
  type JsonSchema,
  newNodeId,
  type Node,
  type SchemaType,
  scopeAt,
  TRIGGER_ID,
  typesOf,
} from "@heddle/language";
import { capitalize, nameInWords } from "@heddle/language/views/words";
import { nextPlace } from "./draft.ts";
import type { Datum, GuidedAction, GuidedChoice, Session } from "./state.ts";
import { keysOf, overlap, prose, wordsIn } from "./wording.ts";

const MAX_DEPTH = 3;
const MAX_DATA = 1500;
const MAX_GUESSED_FIELDS = 3;

export const typeOf = (schema: JsonSchema): SchemaType | undefined =>
  typesOf(schema)?.find((type) => type !== "null") ??
  (schema.properties ? "object" : typeof schema.enum?.[0] === "string" ? "string" : undefined);

export const isNumeric = (schema: JsonSchema): boolean => typeOf(schema) === "number" || typeOf(schema) === "integer";

/** The schema without its `null`. Of a union, it is the first member. */
export function plainSchema(schema: JsonSchema, root: JsonSchema): { schema: JsonSchema; nullable: boolean } {
  const options = alternativesOf(schema, root);
  const nullable = options.some((option) => typesOf(option)?.includes("null") || option.enum?.includes(null));
  return { schema: options.find((option) => option.type !== "null") ?? {}, nullable };
}

/** The last part of its label. */
export const ownName = ({ label }: { label: string }): string => label.slice(label.lastIndexOf("›") + 1).trim();

/** What a field held before the change that started the run. */
export const isPrevious = ({ label }: Datum): boolean => /› previous[^›]* ›/i.test(label);

export const optionsOf = ({ schema }: Datum): string[] =>
  (schema.enum ?? schema.examples ?? []).filter((option) => typeof option === "string");

export function member(object: Expression, property: string, optional: boolean): Expression {
  return { kind: "member", object, property, ...(optional && { optional: true as const }) };
}

export const methodCall = (object: Expression, method: string, ...args: Expression[]): Expression => ({
  kind: "call",
  callee: member(object, method, false),
  args,
});

export const NOW: Expression = { kind: "call", callee: { kind: "name", name: "now" }, args: [] };

export const orElse = (left: Expression, right: Expression): Expression => ({
  kind: "binary",
  operator: "??",
  left,
  right,
});

/** The values inside one, nearest first. Each schema is resolved one level deep, so that it stands without its root. */
function dataIn(label: string, expression: Expression, root: JsonSchema): Datum[] {
  const found: Datum[] = [];
  const pending = [{ label, expression, schema: root, canBeEmpty: false, depth: 0 }];
  for (const { depth, ...at } of pending) {
    const { schema, nullable } = plainSchema(at.schema, root);
    const canBeEmpty = at.canBeEmpty || nullable;
    if (typeOf(schema) !== "object") {
      const { $defs: _shared, ...own } = schema;
      const items = schema.items && plainSchema(schema.items, root).schema;
      if (typeOf(schema)) found.push({ ...at, schema: items ? { ...own, items } : own, canBeEmpty });
    } else if (depth < MAX_DEPTH && pending.length < MAX_DATA) {
      for (const [key, field] of Object.entries(schema.properties ?? {})) {
        if (field["x-advanced"]) continue;
        pending.push({
          label: `${at.label} › ${field.title ?? capitalize(nameInWords(key))}`,
          expression: member(at.expression, key, canBeEmpty),
          schema: field,
          canBeEmpty: canBeEmpty || !schema.required?.includes(key),
          depth: depth + 1,
        });
      }
    }
  }
  return found;
}

/** The fields of each item of a list. */
export function itemsOf(list: Datum): Datum[] {
  if (!list.schema.items) return [];
  return dataIn(list.label, { kind: "name", name: "item" }, list.schema.items)
    .filter((field) => typeOf(field.schema) !== "array")
    .map((field) => ({ ...field, source: list.source, within: list }));
}

export function bodyField({ guided: { draft } }: Session, field: string, type: SchemaType = "string"): Datum {
  const event: Expression = { kind: "name", name: draft.eventName ?? "trigger" };
  const isByHand = draft.trigger?.name === "manual";
  return {
    label: isByHand ? `“${field}”, asked for at each run` : `The webhook's “${field}” field`,
    expression: member(isByHand ? event : member(event, "body", false), field, false),
    schema: { type },
    canBeEmpty: false,
    bodyField: field,
  };
}

/** Whether the workflow itself says which fields its event has. */
export const takesFields = ({ guided: { draft } }: Session): boolean =>
  draft.trigger?.name === "webhook" || draft.trigger?.name === "manual";

/** Nothing lists a new webhook's fields, so the request's unexplained words are offered as their names. */
export function guessedBodyFields(session: Session, type: SchemaType, text: string): Datum[] {
  if (session.guided.draft.trigger?.name !== "webhook") return [];
  const words = wordsIn(text, "plain").map((word) => word.text.toLowerCase());
  return [...new Set(words)].slice(0, MAX_GUESSED_FIELDS).map((word) => bodyField(session, word, type));
}

/** What a node can read, or what the next one could, the latest result first. */
export function dataAt({ guided, catalog }: Session, nodeId: string | null): Datum[] {
  const probe: Node = { id: newNodeId(), kind: "return" };
  const probed =
    nodeId === null ? applyEdits(guided.draft, [{ op: "insert", at: nextPlace(guided), nodes: [probe] }]) : undefined;
  return scopeAt(probed?.ok ? probed.workflow : guided.draft, catalog, nodeId ?? probe.id)
    .filter((entry) => !guided.superseded.includes(entry.nodeId))
    .toReversed()
    .flatMap(({ name, schema, nodeId: source }) => {
      const label = source === TRIGGER_ID ? "Event" : capitalize(nameInWords(name));
      return dataIn(label, { kind: "name", name }, schema).map((datum) => ({ ...datum, source }));
    });
}

/** The data that some words name, best first, and then the rest, of which those like `usual` come first. */
export function rankData(data: Datum[], words: string, usual = ""): { named: Datum[]; others: Datum[] } {
  const said = new Set(keysOf(prose(words)));
  const share = (name: string, keys: Set<string>): number =>
    keysOf(name).filter((key) => keys.has(key)).length / Math.max(1, keysOf(name).length);
  const usualKeys = new Set(keysOf(usual));
  const scored = data.map((datum) => {
    const between = datum.label.split(" › ").slice(1, -1);
    const own = share(ownName(datum), said);
    const isOption = optionsOf(datum).some((option) => share(option, said) === 1);
    const named = between.filter((name) => share(name, said) === 1).length;
    // A previous value, or a related record's, is meant only when it is named.
    const distance =
      between.length - named + Number(between.some((name) => /^previous/i.test(name) && share(name, said) === 0));
    const fit = 2 * own + 2 * Number(isOption) + 1.5 * named;
    return {
      datum,
      isNamed: fit >= 1,
      score:
        fit +
        0.6 * share(ownName(datum), usualKeys) -
        0.7 * Math.max(0, distance - Number(datum.source === TRIGGER_ID)),
    };
  });
  const ranked = scored.sort((a, b) => b.score - a.score);
  return {
    named: ranked.flatMap(({ datum, isNamed }) => (isNamed ? [datum] : [])),
    others: ranked.flatMap(({ datum, isNamed }) => (isNamed ? [] : [datum])),
  };
}

export type Text = { label: string; value: Expression };

const stringOf = (value: Expression): Expression => ({
  kind: "call",
  callee: { kind: "name", name: "String" },
  args: [value],
});

/** The ways to put a value into a message: itself, or for a list, one line for each item, or how many there are. */
export function asText(datum: Datum, words = ""): Text[] {
  const { label, expression, schema, canBeEmpty } = datum;
  const text = (value: string): Expression => ({ kind: "literal", value });
  if (typeOf(schema) !== "array") {
    const value = canBeEmpty ? orElse(expression, text("(not set)")) : expression;
    return [{ label, value: typeOf(schema) === "string" ? value : stringOf(value) }];
  }
  const list = listOf(datum);
  const { named, others } = rankData(itemsOf(datum), words, "name title subject");
  const lines = [...named, ...others]
    .flatMap((field) => asText(field))
    .map((field): Text => ({
      label: `${field.label}, one on each line`,
      // An empty message would fail the run.
      value: {
        kind: "binary",
        operator: "||",
        left: methodCall(
          field.value.kind === "name"
            ? list
            : methodCall(list, "map", { kind: "arrow", params: ["item"], body: field.value }),
          "join",
          text("\n"),
        ),
        right: text("(none)"),
      },
    }));
  return lines.toSpliced(overlap("number count many", words) > 0 ? 0 : 1, 0, {
    label: `${label}, the number of them`,
    value: stringOf(member(list, "length", false)),
  });
}

export const listOf = ({ expression, canBeEmpty }: Datum): Expression =>
  canBeEmpty ? orElse(expression, { kind: "array", items: [] }) : expression;

export const datumChoice = (datum: Datum, action: GuidedAction): GuidedChoice => ({
  label: datum.label,
  action,
});
