import type { Expression } from "../../tree/expression.ts";
import { FAILED, isEmpty, membersOf, type Member, type Type } from "../../types/type.ts";
import { withoutEmpty } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";

const FALLBACKS: Partial<Record<Member["kind"], string>> = { number: "0", boolean: "false", array: "[]", object: "{}" };

export function emptiness(type: Type): string {
  return membersOf(type)
    .filter(isEmpty)
    .map(({ kind }) => kind)
    .sort()
    .join(" or ");
}

export function fallbackFor(type: Type): string {
  return FALLBACKS[membersOf(withoutEmpty(type))[0]?.kind ?? "string"] ?? '""';
}

/** For a value that must be there. `purpose` ends a sentence: "be joined into text". Gives its type when it is. */
export function requirePresent(context: Context, expression: Expression, type: Type, purpose: string): Type {
  const present = withoutEmpty(type);
  if (present === type) return type;
  const shown = brief(expression);
  if (membersOf(present).length === 0) {
    context.report({
      code: "type-mismatch",
      at: expression,
      message: `${shown} is ${emptiness(type)} here, so it cannot ${purpose}. Give it a value first.`,
    });
    return FAILED;
  }
  const repair = `${brief(expression, "value")} ?? ${fallbackFor(present)}`;
  const message = `${shown} may be ${emptiness(type)}, and then it cannot ${purpose}. Give a fallback, as in ${repair}, or test it with if first.`;
  context.report({
    code: "maybe-empty",
    severity: "warning",
    at: expression,
    subject: expression,
    message,
    suggestions: [repair],
  });
  return present;
}

/** For the value before a dot. */
export function requireOwner(context: Context, access: Expression & { object: Expression }, type: Type): Type {
  const present = withoutEmpty(type);
  if (present === type || membersOf(present).length === 0)
    return requirePresent(context, access.object, type, "be read from");
  const repair = brief({ ...access, optional: true } as Expression, "?.");
  const message = `${brief(access.object)} may be ${emptiness(type)}, and then reading from it stops the step. Write ${repair} with a fallback after ??, or test it with if first.`;
  context.report({
    code: "maybe-empty",
    severity: "warning",
    at: access,
    subject: access.object,
    message,
    suggestions: [repair],
  });
  return present;
}
