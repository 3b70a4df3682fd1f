import { markAsRebuilt } from "@heddle/language/evaluate/equality";
import { weigh } from "@heddle/language/evaluate/index";
import {
  EvaluationError,
  isObject,
  readOwn,
  setOwn,
  type Value,
  type ValueObject,
} from "@heddle/language/evaluate/value";
import { fingerprint } from "./fingerprint.ts";

/** How a value came from an earlier one. A long loop adds to a variable, and must not store all of it in each round. */
export type Change =
  | { whole: Value }
  | { append: Sequence }
  | { prepend: Sequence }
  | { fields: FieldChanges; of: string };
export type FieldChanges = [name: string, change: Change][];

type Sequence = string | Value[];

/** A value that was this small is stored whole. */
const SMALL_BYTES = 1000;
const MARKED_CHARACTERS = 100;

function isAlike(first: Value, second: Value): first is Sequence {
  return typeof first === "string" ? typeof second === "string" : Array.isArray(first) && Array.isArray(second);
}

function holdsAt(whole: Sequence, part: Sequence, at: number): boolean {
  if (typeof part === "string") return (whole as string).startsWith(part, at);
  return part.every((item, index) => Object.is(item, whole[at + index]));
}

function keepsFields(before: ValueObject, after: ValueObject): boolean {
  const names = Object.keys(after).filter((name) => Object.hasOwn(before, name) || !isIndex(name));
  return Object.keys(before).every((name, at) => name === names[at]);
}

/** JavaScript puts such a field in its numeric place, whenever it was added. */
function isIndex(name: string): boolean {
  return /^(0|[1-9]\d{0,8})$/.test(name);
}

/** Tells one record from another by its own plain fields, so that it costs no more than comparing them did. */
function markOf(record: ValueObject): string {
  const plain = Object.values(record).filter((value) => typeof value !== "object" && value !== undefined);
  return fingerprint(plain.map((value) => (typeof value === "string" ? value.slice(0, MARKED_CHARACTERS) : value)));
}

function changeOf(before: Value, after: Value): Change {
  if (weigh(before, SMALL_BYTES) <= SMALL_BYTES) return { whole: after };
  if (isObject(before) && isObject(after) && keepsFields(before, after))
    return { fields: fieldChanges(before, after), of: markOf(before) };
  if (isAlike(after, before)) {
    const kept = before as Sequence;
    const added = after.length - kept.length;
    if (added >= 0 && holdsAt(after, kept, 0)) return { append: after.slice(kept.length) };
    if (added >= 0 && holdsAt(after, kept, added)) return { prepend: after.slice(0, added) };
  }
  return { whole: after };
}

export function fieldChanges(before: ValueObject, after: ValueObject): FieldChanges {
  const changes: FieldChanges = [];
  for (const name in after) {
    const [was, now] = [readOwn(before, name), after[name]];
    if (!Object.is(was, now) || !Object.hasOwn(before, name)) changes.push([name, changeOf(was, now)]);
  }
  return changes;
}

export function applyChange(before: Value, change: Change): Value {
  if ("whole" in change) return change.whole;
  // A mended version may start from another record, and the two must not be mixed.
  if ("fields" in change && isObject(before) && markOf(before) === change.of) {
    const after = { ...before };
    for (const [name, inner] of change.fields) setOwn(after, name, applyChange(readOwn(before, name), inner));
    return markAsRebuilt(after);
  }
  const [first, second] =
    "append" in change ? [before, change.append] : ["prepend" in change && change.prepend, before];
  if (isAlike(first, second)) return markAsRebuilt(first.concat(second as string));
  throw new EvaluationError(
    "This run has already changed a variable that now starts as another value. Put its first value back as it was.",
  );
}
