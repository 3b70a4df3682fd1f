import { describeExpression, type Expression, type StepEntry, type ObjectExpression } from "@heddle/language";
import { listInWords, nameInWords } from "@heddle/language/views/words";

/** The comparisons that a step's filter can make. */
export const COMPARISONS = new Map(
  Object.entries({
    equals: "is",
    notEquals: "is not",
    in: "is one of",
    notIn: "is none of",
    greaterThan: "is more than",
    atLeast: "is at least",
    lessThan: "is less than",
    atMost: "is at most",
    contains: "contains",
    startsWith: "starts with",
    endsWith: "ends with",
    during: "is during",
    includes: "includes",
    excludes: "excludes",
  }),
);

/** The conditions in a step's filters, to follow its summary. */
export function describeFilters(entry: StepEntry | undefined, input: ObjectExpression): string {
  const conditions = input.entries.flatMap((field) =>
    field.kind === "property" && entry?.input.properties?.[field.key]?.["x-filter"] ? conditionsIn(field.value) : [],
  );
  return conditions.length > 0 ? ` where ${listInWords(conditions)}` : "";
}

function conditionsIn(value: Expression, subject = ""): string[] {
  if (value.kind === "object") {
    return value.entries.flatMap((field) => {
      if (field.kind !== "property") return describeExpression({ kind: "object", entries: [field] });
      const verb = subject && COMPARISONS.get(field.key);
      if (verb) return `${subject} ${verb} ${describeExpression(field.value)}`;
      return conditionsIn(field.value, `${subject} ${nameInWords(field.key)}`.trim());
    });
  }
  if (value.kind === "array" && !subject) {
    const sets = value.items.map((set) =>
      set.kind === "spread" ? describeExpression(set) : conditionsIn(set).join(" and "),
    );
    return sets.length > 0 ? [`(${sets.join(", or ")})`] : [];
  }
  if (value.kind === "literal" && typeof value.value === "boolean" && subject.startsWith("is "))
    return [`it is ${value.value ? "" : "not "}${subject.slice(3)}`];
  return [`${subject || "it"} ${subject ? "is" : "fits"} ${describeExpression(value)}`];
}
