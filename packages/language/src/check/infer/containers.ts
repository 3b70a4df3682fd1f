import type { Expression, ExpressionOf, ObjectExpression } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import { fieldType, widen } from "../../types/parts.ts";
import {
  ANY,
  FAILED,
  isFailed,
  isNever,
  lazy,
  listOf,
  membersOf,
  STRING,
  type Field,
  type Lazy,
  type ObjectType,
  type Type,
} from "../../types/type.ts";
import { filterMembers, union, withoutEmpty } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";
import { checkJoinedText } from "../rules/joined-text.ts";
import { requirePresent } from "../rules/maybe-empty.ts";
import { infer } from "./infer.ts";

const SPREAD = "be spread with ...";

/** The type of the items of what must be a list. `purpose` ends a sentence: "be looped over". */
export function inferItems(context: Context, expression: Expression, purpose: string, allowText = false): Type {
  return itemsOf(context, expression, infer(context, expression), purpose, allowText);
}

function itemsOf(context: Context, expression: Expression, type: Type, purpose: string, allowText: boolean): Type {
  if (type.kind === "any") return type.failed ? FAILED : ANY;
  const members = membersOf(withoutEmpty(type));
  if (members.every(({ kind }) => kind === "array" || (allowText && kind === "string"))) {
    if (isFailed(requirePresent(context, expression, type, purpose))) return FAILED;
    return union(members.map((member) => (member.kind === "array" ? member.item() : STRING)));
  }
  const object = members.find((member) => member.kind === "object");
  const lists = [...(object?.fields ?? [])].filter(([, field]) => withoutEmpty(field.type()).kind === "array");
  const suggestions = lists
    .slice(0, 3)
    .map(([property]) => brief({ kind: "member", object: expression, property }, property));
  const general = object
    ? "For its fields, use Object.keys, Object.values or Object.entries."
    : "Give a list; text can be cut into one with split.";
  const advice = suggestions.length > 0 ? `Did you mean ${suggestions[0]}?` : general;
  const message = `${brief(expression)} is ${describeType(type)}, and only a list can ${purpose}. ${advice}`;
  context.report({ code: "type-mismatch", at: expression, message, suggestions });
  return FAILED;
}

export function inferList(context: Context, { items }: ExpressionOf<"array">): Type {
  const [only] = items;
  if (items.length === 1 && only?.kind === "spread") {
    // A plain copy, as of a pair, still knows what is at each position.
    const type = infer(context, only.value);
    const isList = !isNever(type) && membersOf(type).every(({ kind }) => kind === "array");
    return isList ? type : listOf(itemsOf(context, only.value, type, SPREAD, true));
  }
  const types = items.map((item) =>
    item.kind === "spread" ? inferItems(context, item.value, SPREAD, true) : widen(infer(context, item)),
  );
  // A list that grows step by step would otherwise be a chain of deferred work, as long as the workflow.
  const item = union(types);
  return { kind: "array", item: () => item, elements: items.some(({ kind }) => kind === "spread") ? undefined : types };
}

export function inferObject(context: Context, { entries }: ObjectExpression): Type {
  const fields = new Map<string, Field>();
  const others: Lazy[] = [];
  const written = new Set<string>();
  for (const entry of entries) {
    if (entry.kind === "computed") checkJoinedText(context, entry.key, infer(context, entry.key));
    const type = widen(infer(context, entry.value));
    if (entry.kind === "computed") others.push(() => type);
    else if (entry.kind === "spread") spreadInto(context, fields, others, entry.value, type);
    else {
      if (written.has(entry.key))
        context.report({
          code: "syntax",
          at: entry,
          message: `"${entry.key}" is given twice, and only the last would count. Remove one.`,
        });
      written.add(entry.key);
      fields.set(entry.key, { type: () => type, entry });
    }
  }
  if (others.length === 0) return { kind: "object", fields };
  const rest = union(others.map((other) => other()));
  return { kind: "object", fields, rest: () => rest };
}

function spreadInto(
  context: Context,
  fields: Map<string, Field>,
  others: Lazy[],
  expression: Expression,
  type: Type,
): void {
  if (type.kind === "any") return void others.push(() => (type.failed ? FAILED : ANY));
  const members = membersOf(type);
  const objects = members.filter((member): member is ObjectType => member.kind === "object");
  // `...(flag && { a })` spreads nothing when the flag is off.
  if (
    members.some(({ kind }) => kind === "array") ||
    (objects.length === 0 && members.some(({ kind }) => kind === "string" || kind === "number"))
  ) {
    const message = `${brief(expression)} is ${describeType(type)}, and an object is needed here. Write { field: value }.`;
    context.report({ code: "type-mismatch", at: expression, message });
    return void others.push(() => FAILED);
  }
  for (const key of new Set(objects.flatMap((object) => [...object.fields.keys()]))) {
    const holders = objects.filter((object) => object.fields.has(key));
    const first = holders[0]!.fields.get(key)!;
    const optional =
      holders.length < members.length ||
      holders.some((object) => object.fields.get(key)!.optional && !object.known?.has(key));
    if (members.length === 1 && !optional && !holders[0]!.known) {
      fields.set(key, first);
      continue;
    }
    const earlier = optional ? fields.get(key) : undefined;
    const own = (object: ObjectType): Type => {
      const field = object.fields.get(key)!;
      return filterMembers(fieldType(object, key, field), ({ kind }) => kind !== "undefined" || !field.optional);
    };
    const merged = lazy(() => union([...holders.map(own), ...(earlier ? [earlier.type()] : [])]));
    fields.set(key, { type: merged, optional: optional && (earlier?.optional ?? !earlier), entry: first.entry });
  }
  for (const { rest } of objects) if (rest) others.push(rest);
}
