import type { Scalar } from "../../types/type.ts";
import { showValue, showValues } from "../../values/constraints.ts";
import { nearMatches, type Matches } from "../suggest.ts";

/** A picklist that accepts other values still has its usual ones, and a text outside those is most often a slip. */
export function strayOption(
  picklist: Scalar,
  given: Scalar,
): (Pick<Matches, "suggestions"> & { problem: string }) | undefined {
  const options = picklist.schema?.["x-picklist"] && given.written ? picklist.schema.examples : undefined;
  const stray = options && given.values?.find((value) => value !== "" && !options.includes(value));
  if (!options?.length || stray === undefined) return undefined;
  const { suggestions } = nearMatches(String(stray), options.map(String));
  const hint = suggestions.length > 0 ? `Did you mean ${showValue(suggestions[0])}?` : "Check that it is meant.";
  return {
    suggestions,
    problem: `has the options ${showValues(options)}, and ${showValue(stray)} is not among them. ${hint}`,
  };
}
