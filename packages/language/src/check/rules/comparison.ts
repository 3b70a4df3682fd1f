import type { Expression } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import { isScalar, membersOf, type Primitive, type Scalar, type Type } from "../../types/type.ts";
import { withoutEmpty } from "../../types/union.ts";
import { showValue, showValues } from "../../values/constraints.ts";
import type { Context, Finding } from "../context.ts";
import { reachLookup } from "../fit/fit.ts";
import { brief } from "../place.ts";
import { nearMatches } from "../suggest.ts";
import { conversionAdvice, conversionFor } from "./conversions.ts";

import { strayOption } from "./picklist.ts";

export type Side = { expression: Expression; type: Type };

/** Two values that can never be the same make a condition that never holds, or always does. */
export function checkEquality(context: Context, first: Side, second: Side): void {
  const [subject, other] = first.expression.kind === "literal" ? [second, first] : [first, second];
  reachLookup(context.names, other.type, subject.type);
  reachLookup(context.names, subject.type, other.type);
  const [left, right] = [membersOf(withoutEmpty(subject.type)), membersOf(withoutEmpty(other.type))];
  if (left.length === 0 || right.length === 0 || left[0]!.kind === "any" || right[0]!.kind === "any") return;
  const at = other.expression;
  if (at.kind === "array" || at.kind === "object") {
    const message = `=== never holds for a list or an object that is written out. Compare its length or its fields.`;
    return void context.report({ code: "type-mismatch", at, message });
  }
  const shared = left.filter(({ kind }) => right.some((member) => member.kind === kind));
  if (shared.length === 0) {
    const message = `${brief(subject.expression)} is ${describeType(subject.type)} and ${brief(at, "the other value")} is ${describeType(other.type)}, so they are never the same. ${conversionAdvice(other.type, subject.type)}`;
    return void context.report({
      code: "type-mismatch",
      at,
      message,
      fix: conversionFor(at, other.type, subject.type),
    });
  }
  const listed = (member: Type): member is Scalar =>
    isScalar(member) && member.kind !== "boolean" && member.values !== undefined;
  const given = right.filter(({ kind }) => shared.some((member) => member.kind === kind));
  if (shared.every(listed) && given.every(listed)) return checkOverlap(context, subject.expression, shared, at, given);
  const [picklist, text] = [shared[0]!, given[0]!];
  const stray = isScalar(picklist) && isScalar(text) ? strayOption(picklist, text) : undefined;
  if (!stray) return;
  const message = `${brief(subject.expression)} ${stray.problem}`;
  context.report({
    code: "invalid-value",
    severity: "warning",
    at,
    message,
    suggestions: stray.suggestions,
    adopt: replacing(at),
  });
}

function replacing(at: Expression): Finding["adopt"] {
  return at.kind === "literal" ? (value) => ({ replace: at, with: { kind: "literal", value } }) : undefined;
}

const valuesIn = (scalars: Scalar[]): Primitive[] => scalars.flatMap(({ values }) => values ?? []);

function checkOverlap(context: Context, subject: Expression, options: Scalar[], at: Expression, given: Scalar[]): void {
  const wanted = valuesIn(given);
  if (options.some(({ written }) => written === "widened") || valuesIn(options).some((value) => wanted.includes(value)))
    return;
  const unnarrowed = options.map((option) => option.base ?? option);
  const all = valuesIn(unnarrowed);
  const shown = brief(subject);
  // A setting such as `const mode = "test"`, or a case that an earlier branch took, is odd rather than wrong.
  if (
    unnarrowed.some(({ values }) => !values) ||
    all.some((value) => wanted.includes(value)) ||
    (all.length === 1 && options[0]!.written)
  ) {
    const message = `${shown} cannot be ${showValues(wanted)} at this point, so this comparison always comes out the same. Check the conditions around it.`;
    return void context.report({ code: "invalid-value", severity: "warning", at, message });
  }
  const { suggestions, certain } = nearMatches(
    String(wanted[0]),
    all.filter((value) => typeof value === "string"),
  );
  const hint = suggestions.length > 0 ? `Did you mean ${showValue(suggestions[0])}?` : "Compare it with one of those.";
  context.report({
    code: "invalid-value",
    at,
    message: `${shown} is never ${showValues(wanted)}: it is ${all.length > 1 ? "one of " : ""}${showValues(all)}. ${hint}`,
    suggestions,
    certain,
    adopt: replacing(at),
  });
}
