import type { Expression } from "../tree/expression.ts";
import { describeExpression, describeFields } from "./describe-expression.ts";
import { fieldOf, hasType, itemOf, type Known } from "./labels.ts";
import { comparisonInWords } from "./comparisons.ts";
import { choiceInWords, durationInWords, listInWords, nameInWords } from "./words.ts";

/** The field at a dotted path of keys and list positions. */
export function fieldAt(inputs: Known | undefined, path: string): Known | undefined {
  return path.split(".").reduce(partOf, inputs);
}

function partOf(owner: Known | undefined, key: string): Known | undefined {
  return fieldOf(owner, key) ?? (/^\d+$/.test(key) ? itemOf(owner) : undefined);
}

export function fieldInWords(owner: Known | undefined, key: string): string {
  const field = fieldOf(owner, key);
  const comparison = field && fieldOf(owner, "equals") && comparisonInWords(key, hasType(field, "string"));
  return comparison ?? nameInWords(field?.label ?? key);
}

/** Each field on the way to a dotted path, as the form calls it. */
export function pathInWords(inputs: Known | undefined, path: string): string[] {
  let owner = inputs;
  return path.split(".").map((key) => {
    const words = /^\d+$/.test(key) ? `item ${Number(key) + 1}` : fieldInWords(owner, key);
    owner = partOf(owner, key);
    return words;
  });
}

/** An input's value, read by its schema. Within a sentence, short texts such as addresses need no quotes. */
export function describeInput(field: Known | undefined, value: Expression, quoted = true): string {
  const schema = field?.shapes.find(({ type }) => type !== "null");
  if (schema?.format === "json-schema") return "as defined";
  if (value.kind === "array" && value.items.length > 0) {
    const items = value.items.map((item) =>
      item.kind === "spread" ? describeExpression(item) : describeInput(itemOf(field), item, quoted),
    );
    return listInWords(items);
  }
  if (value.kind === "object" && value.entries.length > 0) {
    const fields = value.entries.flatMap((entry) =>
      entry.kind === "property"
        ? `${fieldInWords(field, entry.key)}: ${describeInput(fieldOf(field, entry.key), entry.value)}`
        : describeFields({ kind: "object", entries: [entry] }),
    );
    return `(${fields.join(", ")})`;
  }
  if (value.kind !== "literal" || typeof value.value !== "string") return describeExpression(value);
  if (schema?.format === "time-span") return durationInWords(value.value);
  const choice = schema?.enum && choiceInWords(value.value, schema);
  if (choice && choice !== value.value) return quoted || /\s/.test(choice) ? `“${choice}”` : choice;
  return quoted || /\s/.test(value.value) ? describeExpression(value) : value.value;
}
