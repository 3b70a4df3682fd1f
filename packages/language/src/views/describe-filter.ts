import type { Expression, ObjectExpression, Property } from "../tree/expression.ts";
import { comparisonInWords } from "./comparisons.ts";
import { describeExpression } from "./describe-expression.ts";
import { describeInput, fieldInWords } from "./describe-input.ts";
import { fieldOf, hasType, itemOf, type Known } from "./labels.ts";
import { listInWords } from "./words.ts";

/** The conditions in a step's filters, to follow its summary, and the inputs that hold them. */
export function describeFilters(inputs: Known | undefined, input: ObjectExpression): { text: string; keys: string[] } {
  const filters = input.entries.filter(
    (field): field is Property =>
      field.kind === "property" && !!fieldOf(inputs, field.key)?.shapes.some((shape) => shape["x-filter"]),
  );
  const conditions = filters.flatMap(({ key, value }) => conditionsIn(fieldOf(inputs, key), value));
  return {
    text: conditions.length > 0 ? ` where ${listInWords(conditions)}` : "",
    keys: filters.map(({ key }) => key),
  };
}

function conditionsIn(known: Known | undefined, value: Expression, subject = ""): string[] {
  if (value.kind === "object") {
    return value.entries.flatMap((entry) => {
      if (entry.kind !== "property") return describeExpression({ kind: "object", entries: [entry] });
      const field = fieldOf(known, entry.key);
      const verb = subject && comparisonInWords(entry.key, hasType(field, "string"));
      if (verb) return `${subject} ${verb} ${describeInput(field, entry.value)}`;
      const isYesOrNo = entry.value.kind === "literal" && typeof entry.value.value === "boolean";
      if (isYesOrNo && !subject && /^[iI]s[A-Z_]/.test(entry.key)) {
        const state = fieldInWords(known, entry.key).replace(/^is /, "");
        return `it is ${describeExpression(entry.value) === "yes" ? "" : "not "}${state}`;
      }
      return conditionsIn(field, entry.value, `${subject} ${fieldInWords(known, entry.key)}`.trim());
    });
  }
  if (value.kind === "array" && !subject) {
    const sets = value.items.map((set) =>
      set.kind === "spread" ? describeExpression(set) : conditionsIn(itemOf(known), set).join(" and "),
    );
    return sets.length > 0 ? [`(${sets.join(", or ")})`] : [];
  }
  return [`${subject || "it"} ${subject ? "is" : "fits"} ${describeInput(known, value)}`];
}
