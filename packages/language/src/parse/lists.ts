// What can be told about lists from the way that they are written, before there are types.
import type { Expression } from "../tree/expression.ts";

const MAKES_LIST = /^(map|flatMap|filter|flat|split|slice|concat|toSorted|toReversed|keys|values|entries)$/;
const KEEPS_ITEMS = /^(filter|slice|toSorted|toReversed)$/;

function methodCall(e: Expression): { target: Expression; method: string } | undefined {
  return e.kind === "call" && e.callee.kind === "member"
    ? { target: e.callee.object, method: e.callee.property }
    : undefined;
}

/** If this is a list, it is a new one, which nothing else holds. */
export function isFresh(e: Expression): boolean {
  return e.kind === "array" || MAKES_LIST.test(methodCall(e)?.method ?? "");
}

export function isSurelyList(e: Expression): boolean {
  const call = methodCall(e);
  // Text has these two methods as well.
  return call?.method === "slice" || call?.method === "concat" ? isSurelyList(call.target) : isFresh(e);
}

/** Whether its items are the pairs of `Object.entries` or `list.entries`. */
export function holdsPairs(e: Expression): boolean {
  const call = methodCall(e);
  return (
    call !== undefined && (call.method === "entries" || (KEEPS_ITEMS.test(call.method) && holdsPairs(call.target)))
  );
}

/** In a loop, `list.entries()` is a list of `[index, item]`. */
export function numbered(e: Expression): Expression {
  if (e.kind !== "call" || e.callee.kind !== "member" || e.callee.property !== "entries" || e.args.length > 0) return e;
  const pair: Expression = { kind: "array", items: ["index", "item"].map((name) => ({ kind: "name", name })) };
  return {
    kind: "call",
    callee: { ...e.callee, property: "map" },
    args: [{ kind: "arrow", params: ["item", "index"], body: pair }],
  };
}
