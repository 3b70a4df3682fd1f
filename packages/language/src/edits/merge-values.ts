import type { ObjectExpression, Property } from "../tree/expression.ts";
import { sameData } from "./same.ts";

/** One value that both sides may have changed. Where both did, and differently, ours stands and `onConflict` is told. */
export function mergeValue<T>(base: T, ours: T, theirs: T, onConflict: () => void): T {
  if (sameData(ours, theirs) || sameData(base, theirs)) return ours;
  if (sameData(base, ours)) return theirs;
  if (isPlainObject(base) && isPlainObject(ours) && isPlainObject(theirs)) {
    const values = mergeFields(valuesOf(base), valuesOf(ours), valuesOf(theirs), onConflict);
    const entries = Object.entries(values).map(([key, value]) => ({ kind: "property", key: key.slice(1), value }));
    return { kind: "object", entries } as T;
  }
  onConflict();
  return ours;
}

export function mergeFields<T extends object>(base: T, ours: T, theirs: T, onConflict: () => void): T {
  const keys = Object.keys({ ...ours, ...theirs }) as (keyof T)[];
  const merged = keys.map((key) => [key, mergeValue(base[key], ours[key], theirs[key], onConflict)]);
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined)) as T;
}

/** Lists of things with a key, such as saved tests by name. */
export function mergeKeyed<T>(lists: [T[], T[], T[]], keyOf: (item: T) => string, onConflict: () => void): T[] {
  if (lists.some((list) => new Set(list.map(keyOf)).size < list.length)) return mergeValue(...lists, onConflict);
  const [base, ours, theirs] = lists.map((list) => Object.fromEntries(list.map((item) => [`.${keyOf(item)}`, item])));
  return Object.values(mergeFields(base!, ours!, theirs!, onConflict));
}

/** The order of the ids in `members`, keeping what each side did to the list. */
export function mergeOrder(
  lists: [string[], string[], string[]],
  members: Set<string>,
  onConflict: () => void,
): string[] {
  const [base, ours, theirs] = lists.map((ids) => new Set(ids.filter((id) => members.has(id)))) as [Ids, Ids, Ids];
  const shared = (ids: Ids): string[] => [...ids].filter((id) => base.has(id) && ours.has(id) && theirs.has(id));
  const weReordered = !sameData(shared(ours), shared(base));
  if (weReordered && !sameData(shared(theirs), shared(base)) && !sameData(shared(theirs), shared(ours))) onConflict();

  const [lead, other] = weReordered ? [ours, theirs] : [theirs, ours];
  const followers = new Map<string | null, string[]>();
  let anchor: string | null = null;
  for (const id of other) {
    if (lead.has(id)) anchor = id;
    else followers.set(anchor, [...(followers.get(anchor) ?? []), id]);
  }
  return [...(followers.get(null) ?? []), ...[...lead].flatMap((id) => [id, ...(followers.get(id) ?? [])])];
}

type Ids = Set<string>;
type PlainObject = ObjectExpression & { entries: Property[] };

function isPlainObject(value: unknown): value is PlainObject {
  const expression = value as ObjectExpression | undefined;
  return expression?.kind === "object" && expression.entries.every((entry) => entry.kind === "property");
}

// The dot keeps keys such as "1" in their written order.
function valuesOf({ entries }: PlainObject): Record<string, unknown> {
  return Object.fromEntries((entries as Property[]).map(({ key, value }) => [`.${key}`, value]));
}
