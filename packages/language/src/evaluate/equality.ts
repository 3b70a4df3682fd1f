import type { Budget } from "./limits.ts";
import type { Value, ValueObject } from "./value.ts";

type Container = Value[] | ValueObject;

const copies = new WeakSet<Container>();

function isContainer(value: Value): value is Container {
  return typeof value === "object" && value !== null;
}

/** Such an integer may be held as a number or as a bigint. */
function isLarge(value: Value): value is number | bigint {
  return typeof value === "bigint" || (Number.isInteger(value) && !Number.isSafeInteger(value));
}

/**
 * For a value read back from storage. Its lists and objects are no longer the very ones that were stored, so each
 * counts from now on as equal to any that has its content.
 */
export function markAsCopy(value: Value): Value {
  if (!isContainer(value)) return value;
  copies.add(value);
  for (const part of Object.values(value)) markAsCopy(part);
  return value;
}

/** The same for a list or object that was put together again, from parts that need no mark or have their own. */
export function markAsRebuilt(value: Value): Value {
  if (isContainer(value)) copies.add(value);
  return value;
}

function sameContent(left: Value, right: Value, budget: Budget): boolean {
  if (typeof left === "string") budget.spend(left.length >> 5);
  if (Object.is(left, right)) return true;
  if (!isContainer(left) || !isContainer(right) || Array.isArray(left) !== Array.isArray(right)) return false;
  if (Array.isArray(left)) {
    budget.spend(1 + (left.length >> 3));
    const other = right as Value[];
    return left.length === other.length && left.every((item, at) => sameContent(item, other[at], budget));
  }
  let fields = 0;
  for (const key in left) {
    if (!Object.hasOwn(right, key) || !sameContent(left[key], (right as ValueObject)[key], budget)) return false;
    budget.spend(1);
    fields++;
  }
  return fields === Object.keys(right).length;
}

export function strictlyEqual(left: Value, right: Value, budget: Budget): boolean {
  if (left === right) return true;
  if (isContainer(left) && isContainer(right)) {
    return (copies.has(left) || copies.has(right)) && sameContent(left, right, budget);
  }
  return isLarge(left) && isLarge(right) && BigInt(left) === BigInt(right);
}

/** The list as JavaScript should search it: with `item` itself in place of whatever counts as equal to it. */
export function toSearch(list: Value[], item: Value, budget: Budget): Value[] {
  if (!isContainer(item) || list.includes(item)) return list;
  return list.map((other) => (strictlyEqual(other, item, budget) ? item : other));
}
