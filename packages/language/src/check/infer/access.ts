import { foreignMethodAdvice, sandboxAdvice } from "../../library/foreign.ts";
import { CONSTANTS, FUNCTIONS, LIBRARY_NAMES } from "../../library/functions.ts";
import type { Expression, ExpressionOf } from "../../tree/expression.ts";
import { describeType } from "../../types/describe.ts";
import { partOf, valuesOf } from "../../types/parts.ts";
import {
  ANY,
  FAILED,
  isNever,
  isScalar,
  membersOf,
  NUMBER,
  STRING,
  UNDEFINED,
  type Member,
  type Type,
} from "../../types/type.ts";
import { union, withoutEmpty } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";
import { checkKeyCase } from "../rules/key-case.ts";
import { requireOwner, requirePresent } from "../rules/maybe-empty.ts";
import { reportUnknownField } from "../rules/unknown-field.ts";
import { advise, nearMatches } from "../suggest.ts";
import { inferCall } from "./calls.ts";

import { infer } from "./infer.ts";
import { hasMethod } from "./methods.ts";
import { dynamicKey } from "./references.ts";

type Access = ExpressionOf<"member" | "index">;

/** `skips` says that a `?.` may end the whole chain early, with `undefined`. */
export type Chain = { type: Type; skips: boolean };

export function inferChain(context: Context, e: Expression): Chain {
  if (e.kind === "call") return inferCall(context, e);
  if (e.kind !== "member" && e.kind !== "index") return { type: infer(context, e), skips: false };
  const library = libraryName(context, e);
  if (library !== undefined) return { type: inferLibraryMember(context, e, library), skips: false };
  const { type: owner, skips } = inferOwner(context, e);
  if (e.kind === "member") return { type: readKey(context, e, owner, e.property), skips };
  const key = infer(context, e.index);
  const literal = e.index.kind === "literal" && e.index.value !== null ? String(e.index.value) : undefined;
  return {
    type: literal === undefined ? readDynamic(context, e, owner, key) : readKey(context, e, owner, literal),
    skips,
  };
}

/** The value before the dot, when it is there. */
export function inferOwner(context: Context, access: Access): Chain {
  const { type, skips } = inferChain(context, access.object);
  context.observer?.expression?.(context, access.object, type);
  if (!access.optional) return { type: requireOwner(context, access, type), skips };
  const present = withoutEmpty(type);
  return { type: present, skips: skips || present !== type };
}

/** `Math.round`, if the expression names something of the library's that the workflow has not hidden. */
export function libraryName(context: Context, e: Expression): string | undefined {
  const root = e.kind === "member" ? e.object : e;
  if (root.kind !== "name" || !LIBRARY_NAMES.has(root.name) || context.scope.find(root.name)) return undefined;
  return e.kind === "member" ? `${root.name}.${e.property}` : root.name;
}

function inferLibraryMember(context: Context, at: Expression, name: string): Type {
  if (CONSTANTS.has(name)) return NUMBER;
  if (!FUNCTIONS.has(name)) return reportUnknownFunction(context, at, name);
  context.report({ code: "type-mismatch", at, message: `${name} is a function. Call it: ${name}(value).` });
  return FAILED;
}

export function reportUnknownFunction(context: Context, at: Expression, name: string): Type {
  const [root, member = ""] = name.split(".") as [string, string?];
  const siblings = [...FUNCTIONS.keys()]
    .filter((known) => known.startsWith(`${root}.`))
    .map((known) => known.slice(root.length + 1));
  const native = ({ Math, Number, String, Object, Array, JSON } as Record<string, object>)[root];
  if (native && (member === "" || member in native)) {
    context.report({ code: "unsupported-syntax", at, message: foreignMethodAdvice(name) ?? sandboxAdvice(name) });
  } else {
    const matches = nearMatches(member, siblings);
    context.report({
      code: "unknown-field",
      at,
      message: `There is no ${name}. ${advise(matches, siblings, `${root} has`)}`,
      suggestions: matches.suggestions,
    });
  }
  return FAILED;
}

function readMember(member: Member, key: string): Type | undefined {
  if (key === "length" && (member.kind === "string" || member.kind === "array")) return NUMBER;
  if (member.kind === "string") return /^\d+$/.test(key) ? STRING : undefined;
  return member.kind === "object" || member.kind === "array" ? partOf(member, key) : undefined;
}

function readKey(context: Context, access: Access, owner: Type, key: string): Type {
  if (owner.kind === "any") return owner.failed ? FAILED : ANY;
  if (isNever(owner)) return owner;
  checkKeyCase(context, access, owner, key);
  const plain = owner.kind !== "union" && readMember(owner, key);
  if (plain) return plain;
  const members = membersOf(owner);
  const found = members.map((member) => readMember(member, key));
  if (found.every((type) => type !== undefined)) return union(found);
  if (found.some((type) => type !== undefined)) {
    // A field that only some of a union's objects have is simply absent from the others.
    if (members.some((member, index) => !found[index] && member.kind !== "object")) {
      const message = `${brief(access.object)} is ${describeType(owner)}, and not all of those have "${key}". Test which it is first, with typeof or Array.isArray.`;
      context.report({ code: "type-mismatch", severity: "warning", at: access, message });
      return union(found.filter((type) => type !== undefined));
    }
    return union(found.map((type) => type ?? UNDEFINED));
  }
  if (members.some((member) => hasMethod(member, key))) {
    context.report({
      code: "type-mismatch",
      at: access,
      message: `${key} is a method. Call it: ${brief(access, key)}().`,
    });
  } else if (/^-\d+$/.test(key) && members.every(({ kind }) => kind === "array" || kind === "string")) {
    const repair = `${brief(access.object, "list")}.at(${key})`;
    context.report({
      code: "invalid-value",
      at: access,
      message: `A position cannot be negative. To count from the end, write ${repair}.`,
      suggestions: [repair],
    });
  } else reportUnknownField(context, access, owner, key);
  return FAILED;
}

/** The part under a key that is not known until the run, or `undefined` if a key of that type cannot be used. */
export function readAnyKey(member: Member, key: Type): Type | undefined {
  if (member.kind === "array" || member.kind === "string") {
    if (!membersOf(key).every(({ kind }) => kind === "number" || kind === "any")) return undefined;
    return member.kind === "array" ? member.item() : STRING;
  }
  if (member.kind !== "object" || !membersOf(key).every((part) => isScalar(part) || part.kind === "any"))
    return undefined;
  const keys = membersOf(key).flatMap((part): readonly unknown[] => (isScalar(part) && part.values) || [undefined]);
  if (keys.every((name) => name !== undefined))
    return union(keys.map((name) => partOf(member, String(name)) ?? UNDEFINED));
  return member.rest ? valuesOf(member) : union([valuesOf(member), UNDEFINED]);
}

function readDynamic(context: Context, access: ExpressionOf<"index">, owner: Type, given: Type): Type {
  if (owner.kind === "any") return owner.failed ? FAILED : ANY;
  const key = requirePresent(context, access.index, given, "be used as a key");
  const name = dynamicKey(context, access.index);
  const found = membersOf(owner).map(
    (member) => (name !== undefined && "known" in member && member.known?.get(name)) || readAnyKey(member, key),
  );
  if (key.kind === "any" && key.failed) return FAILED;
  if (found.every((type) => type !== undefined)) return union(found);
  const message = `${brief(access.object)} is ${describeType(owner)}, and ${brief(access.index, "the key")} is ${describeType(key)}. A list is read by a number, and an object by the name of a field.`;
  context.report({ code: "type-mismatch", at: access.index, message });
  return FAILED;
}
