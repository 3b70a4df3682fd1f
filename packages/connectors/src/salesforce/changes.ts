import { stringifyJson, type JsonObject } from "@heddle/language/values/json";
import { kindOf, type Field, type SObject } from "./describe.ts";
import type { OwnWrite } from "./polling.ts";
import type { SalesforceRecord } from "./records.ts";
import { holdsValue } from "./writing.ts";

/** These move with every save or view, so they are no change of their own. */
const BOOKKEEPING = new Set([
  "SystemModstamp",
  "LastModifiedDate",
  "LastModifiedById",
  "LastViewedDate",
  "LastReferencedDate",
]);

export type Sighting = {
  object: SObject;
  record: SalesforceRecord;
  previous: JsonObject | null;
  /** The fields that the trigger names, if it does. */
  watched: Field[] | undefined;
  /** This workflow's writes to the record, and the user that it writes as. */
  writes: OwnWrite[];
  me: string;
  /** When the workflow was published. What happened before that is no news. */
  since: number;
};

export function isWatchable(field: Field): boolean {
  return !BOOKKEEPING.has(field.name) && kindOf(field) !== "compound";
}

/** Whether the workflow's own writes, with whatever the org's automation added, are all that happened since last time. */
export function onlyOwnWrites({ record, previous, writes, me, since }: Sighting): boolean {
  const isOwn = (at: string, by: unknown, except?: OwnWrite): boolean =>
    by === me && writes.some((write) => write !== except && write.covers(at));
  const seenAt = String(previous?.SystemModstamp ?? "");
  const isOld = (at: string): boolean => at === seenAt || (!previous && Date.parse(at) < since);
  // A write whose earlier stamp is older than the last sighting was already part of that sighting.
  const unseen = writes.filter(({ lastChange, created }) =>
    lastChange ? lastChange.at >= seenAt : !created || !previous,
  );
  return (
    unseen.length > 0 &&
    isOwn(String(record.SystemModstamp), record.LastModifiedById) &&
    unseen.every(
      (write) =>
        !write.lastChange || isOld(write.lastChange.at) || isOwn(write.lastChange.at, write.lastChange.by, write),
    )
  );
}

/** The fields that someone other than this workflow has changed since the record was last seen. */
export function changedFields(sighting: Sighting): string[] {
  const { object, record, previous, watched, writes } = sighting;
  if (onlyOwnWrites(sighting)) return [];
  const unsaved = previous?.SystemModstamp === record.SystemModstamp;
  const unseenWrites = writes.filter(
    ({ lastChange }) => !lastChange || lastChange.at >= String(previous?.SystemModstamp ?? ""),
  );
  // A formula can move with the clock alone, so it counts only if it is watched and the record was saved.
  return (watched ?? [...object.fields.values()].filter((field) => isWatchable(field) && !field.calculated))
    .filter(({ calculated }) => !(calculated && unsaved))
    .map(({ name }) => name)
    .filter((name) => stringifyJson(previous?.[name] ?? null) !== stringifyJson(record[name] ?? null))
    .filter(
      (name) => !unseenWrites.some(({ fields }) => name in fields && holdsValue(object, record, name, fields[name])),
    );
}
