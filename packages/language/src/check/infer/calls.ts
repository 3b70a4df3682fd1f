import { findStep, indexCatalog } from "../../catalog/find.ts";
import { FUNCTIONS, LIBRARY_NAMES } from "../../library/functions.ts";
import { describeType } from "../../types/describe.ts";
import { mapMembers, partOf, valuesOf } from "../../types/parts.ts";
import { ANY, FAILED, isFailed, listOf, membersOf, recordOf, STRING, type Type } from "../../types/type.ts";
import { union } from "../../types/union.ts";
import type { Context } from "../context.ts";
import { brief } from "../place.ts";
import { checkNotHidden } from "../rules/hidden-name.ts";
import { requirePresent } from "../rules/maybe-empty.ts";
import { inferOwner, libraryName, reportUnknownFunction, type Chain } from "./access.ts";
import { checkArguments, type Call } from "./arguments.ts";
import { infer } from "./infer.ts";
import { inferMethod } from "./methods.ts";

export function inferCall(context: Context, call: Call): Chain {
  const { callee } = call;
  const whole = (type: Type): Chain => ({ type, skips: false });
  const library = libraryName(context, callee);
  if (library !== undefined) return whole(inferFunction(context, call, library));
  const root = callee.kind === "member" ? callee.object : callee;
  if (root.kind === "name") {
    const name = callee.kind === "member" ? `${root.name}.${callee.property}` : root.name;
    if (LIBRARY_NAMES.has(root.name) && FUNCTIONS.has(name) && checkNotHidden(context, root.name, callee))
      return whole(FAILED);
    if (
      !context.scope.find(root.name) &&
      indexCatalog(context.catalog).apps.has(root.name) &&
      findStep(context.catalog, name)
    ) {
      const message = `${name} is a step, which must be awaited on a line of its own: const result = await ${name}({ … }). For each item of a list, use each.`;
      context.report({ code: "unsupported-syntax", at: call, message });
      return whole(FAILED);
    }
  }
  if (callee.kind === "member") {
    const { type, skips } = inferOwner(context, callee);
    return { type: inferMethod(context, call, callee, type), skips };
  }
  if (!isFailed(infer(context, callee))) {
    context.report({
      code: "type-mismatch",
      at: callee,
      message: `${brief(callee)} is a value, not a function. Remove the brackets after it.`,
    });
  }
  return whole(FAILED);
}

function inferFunction(context: Context, call: Call, name: string): Type {
  const signature = FUNCTIONS.get(name);
  if (!signature) return reportUnknownFunction(context, call.callee, name);
  const [first] = checkArguments(context, call, name, signature) ?? [FAILED];
  if (!name.startsWith("Object.")) return signature.result;
  if (isFailed(first!)) return FAILED;
  if (name === "Object.fromEntries") {
    const pairs = mapMembers(first!, (list) => (list.kind === "array" ? list.item() : ANY));
    return recordOf(mapMembers(pairs, (pair) => (pair.kind === "array" ? partOf(pair, "1")! : ANY)));
  }
  const [arg] = call.args;
  if (!arg || arg.kind === "spread") return FAILED;
  const owner = requirePresent(context, arg, first!, `be given to ${name}`);
  const members = membersOf(owner);
  if (members.some(({ kind }) => kind === "string" || kind === "number" || kind === "boolean")) {
    context.report({
      code: "type-mismatch",
      at: arg,
      message: `${name} needs an object, but ${brief(arg, "this")} is ${describeType(owner)}. Give it one.`,
    });
    return FAILED;
  }
  if (name === "Object.keys") return listOf(STRING);
  const value = union(
    members.map((member) =>
      member.kind === "object" ? valuesOf(member) : member.kind === "array" ? member.item() : member,
    ),
  );
  return listOf(name === "Object.values" ? value : { ...listOf(union([STRING, value])), elements: [STRING, value] });
}
