import type { Json } from "@heddle/language";
import { markAsCopy } from "@heddle/language/evaluate/equality";
import { isObject, setOwn, type Value, type ValueObject } from "@heddle/language/evaluate/value";

const TAG = "$heddle";

/** Copies only what changes, since most values have nothing to change. */
export function mapParts(value: Value[] | ValueObject, change: (part: Value) => Value): Value {
  if (Array.isArray(value)) {
    let copy: Value[] | undefined;
    for (let at = 0; at < value.length; at++) {
      const changed = change(value[at]);
      if (!Object.is(changed, value[at])) (copy ??= value.slice())[at] = changed;
    }
    return copy ?? value;
  }
  let copy: ValueObject | undefined;
  for (const key in value) {
    const changed = change(value[key]);
    if (!Object.is(changed, value[key])) setOwn((copy ??= { ...value }), key, changed);
  }
  return copy ?? value;
}

/** Marks what JSON would alter, such as `undefined` and `NaN`, so that a replay gets the very same value. */
export function pack(value: Value): Json {
  if (value === undefined) return { [TAG]: "undefined" };
  if (typeof value === "number") {
    if (Object.is(value, -0)) return { [TAG]: "-0" };
    return Math.abs(value) <= Number.MAX_SAFE_INTEGER ? value : { [TAG]: String(value) };
  }
  if (typeof value !== "object" || value === null) return value;
  if (isObject(value) && Object.hasOwn(value, TAG)) return { [TAG]: pack(Object.entries(value)) };
  return mapParts(value, pack) as Json;
}

export function unpack(packed: Value): Value {
  if (typeof packed !== "object" || packed === null) return packed;
  if (!isObject(packed) || !Object.hasOwn(packed, TAG)) return mapParts(packed, unpack);
  const marked = packed[TAG];
  if (Array.isArray(marked)) return Object.fromEntries(unpack(marked) as [string, Value][]);
  return marked === "undefined" ? undefined : Number(marked);
}

/** For a value that the workflow computed, parts of which may also be in its other values. */
export function unpackCopy(packed: Value): Value {
  return markAsCopy(unpack(packed));
}
