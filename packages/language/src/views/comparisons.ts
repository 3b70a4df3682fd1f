/** The comparisons that a step's filter can make. A second wording is for dates and other texts. */
const COMPARISONS = new Map(
  Object.entries({
    equals: ["is"],
    notEquals: ["is not"],
    in: ["is one of"],
    notIn: ["is none of"],
    greaterThan: ["is more than", "is after"],
    atLeast: ["is at least", "is on or after"],
    lessThan: ["is less than", "is before"],
    atMost: ["is at most", "is on or before"],
    contains: ["contains"],
    startsWith: ["starts with"],
    endsWith: ["ends with"],
    during: ["is during"],
    includes: ["includes"],
    excludes: ["excludes"],
  }),
);

export function comparisonInWords(operator: string, isText: boolean): string | undefined {
  return COMPARISONS.get(operator)?.at(isText ? -1 : 0);
}
