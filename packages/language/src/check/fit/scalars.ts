import { typesOf } from "../../catalog/resolve-schema.ts";
import type { Primitive, Scalar } from "../../types/type.ts";
import { numberProblem, showValue, showValues, textProblem } from "../../values/constraints.ts";
import { dateTimeClash } from "../rules/date-or-time.ts";
import { strayOption } from "../rules/picklist.ts";
import { nearMatches, type Matches } from "../suggest.ts";
import type { Misfit } from "./misfit.ts";

const NOT_WHOLE = "must be a whole number";

function problemWith(value: Primitive, { values, schema }: Scalar): string | undefined {
  if (values) return values.includes(value) ? undefined : "is not listed";
  if (!schema || typeof value === "boolean") return undefined;
  if (typeof value === "string") return textProblem(schema, value);
  const types = typesOf(schema);
  if (!Number.isInteger(value) && types?.includes("integer") && !types.includes("number")) return NOT_WHOLE;
  return numberProblem(schema, value);
}

function nearValues(value: Primitive, listed: readonly Primitive[], targets: Scalar[]): Matches {
  if (typeof value !== "string") return { suggestions: [] };
  const format = targets[0]!.schema?.format;
  if (format === "time-zone") return nearMatches(value, Intl.supportedValuesOf("timeZone"));
  const span =
    format?.startsWith("time-") && /^(-?\d+) ?(?:(s)ec(?:ond)?|(m)in(?:ute)?|(h)(?:ou)?r|(d)ay|(w)eek)s?$/.exec(value);
  if (span) return { suggestions: [span.slice(1).join("")], certain: span.slice(1).join("") };
  return nearMatches(value, listed.map(String));
}

function listedIn(targets: Scalar[]): Primitive[] | undefined {
  return targets.every(({ values }) => values) ? targets.flatMap(({ values }) => values!) : undefined;
}

/** Text, a number or a truth value, against the targets of the same kind. It must fit one of them. */
export function fitScalar(source: Scalar, targets: Scalar[], hasAlternatives: boolean): Misfit[] {
  const listed = targets.length === 1 ? targets[0]!.values : listedIn(targets);
  const values = source.values ?? (source.kind === "boolean" ? [true, false] : undefined);
  if (!values) {
    const clash = dateTimeClash(source, targets);
    if (clash) return [{ kind: "value", code: "invalid-value", severity: "error", path: [], problem: clash }];
    if (!listed || source.names) return [];
    const problem = `must be one of ${showValues(listed)}, and this may be something else. Test it with === first, or choose with ?:.`;
    return [{ kind: "value", code: "invalid-value", severity: "warning", path: [], problem }];
  }
  const bad = values.filter((value) => targets.every((target) => problemWith(value, target) !== undefined));
  // A variable often starts as "" or 0, and is given a real value before it matters.
  const value = source.written === "widened" ? (bad.find(Boolean) ?? bad[0]) : bad[0];
  if (value === undefined) {
    const stray = strayOption(targets[0]!, source);
    return stray ? [{ kind: "value", code: "invalid-value", severity: "warning", path: [], ...stray }] : [];
  }
  const certain =
    bad.length === values.length || source.written === "exact" || (source.written === "widened" && Boolean(value));
  const wanted = listed
    ? `must be ${listed.length > 1 ? "one of " : ""}${showValues(listed)}`
    : problemWith(
        value,
        targets.find((target) => !target.values)!,
      )!;
  const matches = nearValues(value, listed ?? [], targets);
  const hint = matches.suggestions.length > 0 ? ` Did you mean ${showValue(matches.suggestions[0])}?` : "";
  const problem = `${wanted}, but ${values.length === 1 ? "is" : "can be"} ${showValue(value)}.${hint}`;
  const standIn = hasAlternatives && !value;
  const code = wanted === NOT_WHOLE ? "type-mismatch" : "invalid-value";
  return [{ kind: "value", code, severity: certain ? "error" : "warning", path: [], problem, standIn, ...matches }];
}
