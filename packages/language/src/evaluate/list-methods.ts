import { type Call, type Callback, type Method, table, textArgument } from "./call.ts";
import { toSearch } from "./equality.ts";
import { MOST_DEPTH } from "./limits.ts";
import { compare } from "./operators.ts";
import { toNumber, toOptionalNumber, toPrimitive, toText } from "./text.ts";
import { EvaluationError, type Value } from "./value.ts";

function callbackOf(call: Call, method: string): Callback {
  if (call.callback) return call.callback;
  throw new EvaluationError(`${method} needs an arrow function, such as (item) => item.name.`);
}

function iterate(
  name: "map" | "filter" | "find" | "findIndex" | "findLast" | "findLastIndex" | "some" | "every",
): Method<Value[]> {
  return (list, _args, call) => (list[name] as (callback: Callback) => Value)(callbackOf(call, name));
}

/** For a method that may look at or copy every item. */
function scan(method: Method<Value[]>): Method<Value[]> {
  return (list, args, call) => {
    call.budget.spend(list.length >> 3);
    return method(list, args, call);
  };
}

function search(method: Method<Value[]>): Method<Value[]> {
  return scan((list, args, call) => method(toSearch(list, args[0], call.budget), args, call));
}

function flatten(list: Value[], depth: number, call: Call, into: Value[] = []): Value[] {
  call.budget.spend(list.length + 1);
  for (const item of list) {
    if (depth >= 1 && Array.isArray(item)) flatten(item, depth - 1, call, into);
    else into.push(item);
  }
  return into;
}

function flat(list: Value[], depth: number, call: Call): Value[] {
  const items = flatten(list, Math.min(depth, MOST_DEPTH), call);
  call.budget.items(items.length);
  return items;
}

function byText(a: Value, b: Value): number {
  const [first, second] = [String(toPrimitive(a)), String(toPrimitive(b))];
  return compare("<", first, second) ? -1 : first === second ? 0 : 1;
}

export const LIST_METHODS = table<Method<Value[]>>({
  includes: search((list, [item, from]) => list.includes(item, toOptionalNumber(from))),
  indexOf: search((list, [item, from]) => list.indexOf(item, toOptionalNumber(from))),
  lastIndexOf: search((list, args) => list.lastIndexOf(args[0], args.length > 1 ? toNumber(args[1]) : -1)),
  join(list, args, call) {
    const separator = args[0] === undefined ? "," : textArgument(args, 0, call);
    let length = 0;
    const parts = list.map((item) => {
      const part = toText(item, () => `An item of ${call.target()}`);
      call.budget.spend(1 + (Array.isArray(item) ? part.length : 0));
      length += part.length + separator.length;
      return part;
    });
    call.budget.text(length);
    return parts.join(separator);
  },
  slice(list, [from, to], call) {
    const part = list.slice(toOptionalNumber(from), toOptionalNumber(to));
    call.budget.items(part.length);
    return part;
  },
  concat(list, args, call) {
    call.budget.items(args.reduce<number>((sum, arg) => sum + (Array.isArray(arg) ? arg.length : 1), list.length));
    return list.concat(...args);
  },
  at: (list, [position]) => list.at(toNumber(position)),
  flat: (list, [depth], call) => flat(list, toOptionalNumber(depth) ?? 1, call),
  flatMap: (list, _args, call) => flat(list.map(callbackOf(call, "flatMap")), 1, call),
  map: iterate("map"),
  filter: iterate("filter"),
  find: iterate("find"),
  findIndex: iterate("findIndex"),
  findLast: iterate("findLast"),
  findLastIndex: iterate("findLastIndex"),
  some: iterate("some"),
  every: iterate("every"),
  reduce(list, args, call) {
    const callback = callbackOf(call, "reduce");
    if (args.length > 1) return list.reduce(callback, args[1]);
    if (list.length > 0) return list.reduce(callback);
    throw new EvaluationError(`${call.target()} is empty, so reduce needs a starting value as its second argument.`);
  },
  toSorted: scan((list, _args, { callback, budget }) =>
    list.toSorted((a, b) => {
      budget.spend(1);
      return callback ? toNumber(callback(a, b)) : byText(a, b);
    }),
  ),
  toReversed: scan((list) => list.toReversed()),
});
