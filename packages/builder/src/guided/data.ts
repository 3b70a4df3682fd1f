import {
  alternativesOf,
  applyEdits,
  type Expression,
  findTrigger,
  type JsonSchema,
  newNodeId,
  type Node,
  type SchemaType,
  printField,
  scopeAt,
  typesOf,
} from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { splitWords } from "@heddle/language/search/words";
import { capitalize, nameInWords } from "@heddle/language/views/words";
import { nextPlace } from "./draft.ts";
import type { Datum, GuidedAction, GuidedChoice, Session } from "./state.ts";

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
export const ownName = ({ label }: Datum): string => label.slice(label.lastIndexOf("›") + 1).trim();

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

export function bodyField({ guided }: Session, field: string, type: SchemaType = "string"): Datum {
  const body = member({ kind: "name", name: guided.draft.eventName ?? "trigger" }, "body", false);
  return {
    label: `The webhook's “${field}” field`,
    expression: member(body, field, false),
    schema: { type },
    canBeEmpty: false,
    bodyField: field,
  };
}

export function startsByWebhook({ guided: { draft }, catalog }: Session): boolean {
  return findTrigger(catalog, draft.trigger?.name ?? "")?.delivery === "webhook";
}

/** Nothing lists a new webhook's fields, so the request's unexplained words are offered as their names. */
export function guessedBodyFields(session: Session, type: SchemaType, text: string): Datum[] {
  if (!startsByWebhook(session)) return [];
  const words = splitWords(text.replace(/\S+@\S+|https?:\S+/g, "")).filter((word) => /^\p{L}{2}/u.test(word));
  return [...new Set(words)].slice(0, MAX_GUESSED_FIELDS).map((word) => bodyField(session, word, type));
}

/** What a node can read, or what the next one could, ranked for some words. */
export function dataInScope(session: Session, nodeId: string | null, words: string): Datum[] {
  const { guided, catalog } = session;
  const probe: Node = { id: newNodeId(), kind: "return" };
  const probed =
    nodeId === null ? applyEdits(guided.draft, [{ op: "insert", at: nextPlace(guided), nodes: [probe] }]) : undefined;
  const scope = scopeAt(probed?.ok ? probed.workflow : guided.draft, catalog, nodeId ?? probe.id);
  const data = scope.toReversed().flatMap(({ name, schema }) => {
    const label = name === (guided.draft.eventName ?? "trigger") ? "Event" : capitalize(nameInWords(name));
    return dataIn(label, { kind: "name", name }, schema);
  });
  return rankTexts(data, words, (datum) => ({
    title: ownName(datum),
    text: [...datum.label.split("›").slice(1, -1), ...optionsOf(datum)].join(" "),
  }));
}

/** The ways to put a value into a message: itself, or for a list, one line for each item. */
export function asText(datum: Datum): { label: string; value: Expression }[] {
  const { label, expression, schema, canBeEmpty } = datum;
  const text = (value: string): Expression => ({ kind: "literal", value });
  if (typeOf(schema) !== "array") {
    const value = canBeEmpty ? orElse(expression, text("(not set)")) : expression;
    return [
      {
        label,
        value:
          typeOf(schema) === "string"
            ? value
            : { kind: "call", callee: { kind: "name", name: "String" }, args: [value] },
      },
    ];
  }
  const list = listOf(datum);
  return dataIn(label, { kind: "name", name: "item" }, schema.items ?? {})
    .filter((field) => typeOf(field.schema) !== "array")
    .flatMap(asText)
    .map((field) => ({
      label: `${field.label}, one on each line`,
      value: methodCall(
        field.value.kind === "name"
          ? list
          : methodCall(list, "map", { kind: "arrow", params: ["item"], body: field.value }),
        "join",
        text("\n"),
      ),
    }));
}

export const listOf = ({ expression, canBeEmpty }: Datum): Expression =>
  canBeEmpty ? orElse(expression, { kind: "array", items: [] }) : expression;

export const datumChoice = (datum: Datum, action: GuidedAction): GuidedChoice => ({
  label: datum.label,
  detail: printField(datum.expression),
  action,
});
