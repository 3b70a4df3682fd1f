import { foreignMethodAdvice, sandboxAdvice } from "../../library/foreign.ts";
import {
  BOOLEAN_METHODS,
  LIST_METHODS,
  NUMBER_METHODS,
  TEXT_METHODS,
  type Signature,
} from "../../library/functions.ts";
import type { ExpressionOf } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import {
  ANY,
  FAILED,
  isFailed,
  isNever,
  listOf,
  membersOf,
  STRING,
  type ListType,
  type Member,
  type Type,
} from "../../types/type.ts";
import { union } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";
import { conversionAdvice } from "../rules/conversions.ts";
import { advise, nearMatches } from "../suggest.ts";
import { checkArguments, type Call } from "./arguments.ts";
import { infer } from "./infer.ts";
import { inferListMethod } from "./list-methods.ts";

type Callee = ExpressionOf<"member">;

const METHODS = new Map<Member["kind"], ReadonlyMap<string, Signature> | ReadonlySet<string>>([
  ["array", LIST_METHODS],
  ["string", TEXT_METHODS],
  ["number", NUMBER_METHODS],
  ["boolean", BOOLEAN_METHODS],
]);

/** The kinds of value that have each method. */
const OWNERS = new Map<string, Member["kind"][]>();
for (const [kind, methods] of METHODS)
  for (const name of methods.keys()) OWNERS.set(name, [...(OWNERS.get(name) ?? []), kind]);

export function hasMethod(member: Member, name: string): boolean {
  return METHODS.get(member.kind)?.has(name) ?? false;
}

export function inferMethod(context: Context, call: Call, callee: Callee, owner: Type): Type {
  const name = callee.property;
  const kinds = OWNERS.get(name) ?? [];
  const members = membersOf(owner);
  if (owner.kind === "any" || isNever(owner)) {
    if (kinds.length === 0) return isFailed(owner) ? FAILED : reportUnknownMethod(context, callee, owner, kinds);
    if (kinds.length === 1 && kinds[0] === "array") inferListMethod(context, call, callee, listOf(owner));
    else if (kinds.length === 1) inferScalarMethod(context, call, name, { kind: kinds[0] } as Member);
    else for (const arg of call.args) infer(context, arg.kind === "spread" ? arg.value : arg);
    return owner.kind === "any" && !owner.failed ? ANY : owner;
  }
  if (!members.every((member) => hasMethod(member, name))) return reportUnknownMethod(context, callee, owner, kinds);
  const lists = members.filter((member): member is ListType => member.kind === "array");
  if (lists.length === 0) return inferScalarMethod(context, call, name, members[0]!);
  const result = inferListMethod(
    context,
    call,
    callee,
    lists.length === 1 ? lists[0]! : listOf(union(lists.map((list) => list.item()))),
  );
  return lists.length < members.length ? union([result, TEXT_METHODS.get(name)!.result]) : result;
}

function inferScalarMethod(context: Context, call: Call, name: string, owner: Member): Type {
  const signature = (METHODS.get(owner.kind) as ReadonlyMap<string, Signature>).get(name)!;
  if (!checkArguments(context, call, name, signature)) return FAILED;
  // Trimmed or shortened Markdown is still Markdown.
  const contentMediaType =
    owner.kind === "string" && /^(trim|slice|substring)/.test(name) ? owner.schema?.contentMediaType : undefined;
  return contentMediaType ? { ...STRING, schema: { contentMediaType } } : signature.result;
}

function reportUnknownMethod(context: Context, callee: Callee, owner: Type, kinds: Member["kind"][]): Type {
  const name = callee.property;
  const native =
    kinds.length === 0 &&
    [String, Array, Number, Date, Promise].some(({ prototype }) => name in prototype) &&
    name !== "length";
  if (native) {
    const message =
      foreignMethodAdvice(name, brief(callee.object, "list")) ??
      (name in Date.prototype ? foreignMethodAdvice("getTime")!.replace("getTime", name) : sandboxAdvice(name));
    context.report({ code: "unsupported-syntax", at: callee, message });
    return FAILED;
  }
  const known = [...METHODS].flatMap(([kind, methods]) =>
    owner.kind === "any" || membersOf(owner).some((member) => member.kind === kind) ? [...methods.keys()] : [],
  );
  const matches = kinds.length > 0 ? { suggestions: [] } : nearMatches(name, known);
  const wanted = union(kinds.map((kind) => (kind === "array" ? listOf(ANY) : ({ kind } as Member))));
  let advice =
    kinds.length > 0
      ? `It is for ${describeType(wanted)}. ${conversionAdvice(owner, wanted)}`
      : advise(matches, known, "It has");
  if (name === "length") advice = "Write length without brackets.";
  const subject = owner.kind === "any" ? "There is" : `${brief(callee.object)} is ${describeType(owner)}, which has`;
  context.report({
    code: kinds.length > 0 || name === "length" ? "type-mismatch" : "unknown-field",
    at: callee,
    message: `${subject} no method "${name}". ${advice}`,
    ...matches,
    adopt: (property) => ({ replace: callee, with: { ...callee, property } }),
  });
  return FAILED;
}
