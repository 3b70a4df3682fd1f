import type { JsonObject } from "@heddle/language";
import { stringifyJson } from "@heddle/language/values/json";
import { z } from "zod";
import { defineTrigger, type TriggerEvent } from "../kit/index.ts";
import { changedFields, onlyOwnWrites } from "./changes.ts";
import type { SalesforceClient } from "./client.ts";
import { fieldOf, withObject, type SObject } from "./describe.ts";
import { objectInput, recordOutput } from "./inputs.ts";
import {
  awaitsOwnWrite,
  POLL_EVERY_MS,
  publishedAt,
  readInOrder,
  readOwnWrites,
  readRecent,
  recall,
  type Poll,
  type Position,
} from "./polling.ts";
import type { SalesforceRecord } from "./records.ts";
import { timeLiteral } from "./soql.ts";

/** A record as it was last seen, without its empty fields. `version` counts sightings, since two can share a stamp. */
type Snapshot = { version: number; values: JsonObject };

const change = z.object({
  record: recordOutput,
  previous: recordOutput.nullable().meta({
    title: "Previous values",
    description: "The record before the change; null if it was changed before Heddle first saw it.",
  }),
  changedFields: z.array(z.string()).meta({ title: "Changed fields" }),
});

function filledValues(record: SalesforceRecord): JsonObject {
  return Object.fromEntries(Object.entries(record).filter(([, value]) => value !== null));
}

/** Salesforce does not say what a field held before, so older records are read once, the most recently active first. */
async function rememberOlderRecords(poll: Poll): Promise<void> {
  const progress = await recall<Position | "done">(poll.memory, "older");
  if (progress === "done") return;
  const range = `< ${timeLiteral(publishedAt(poll.memory))}`;
  const { records, next } = await readInOrder(poll, {
    stamp: "SystemModstamp",
    range,
    after: progress,
    newestFirst: true,
  });
  for (const record of records) poll.memory.set(record.Id, { version: 0, values: filledValues(record) });
  poll.memory.set("older", next ?? "done");
}

/** To run would announce an old deal as newly won, perhaps; not to run would lose a new win. */
function doubtAbout(object: SObject, record: SalesforceRecord, fields: string[]): string {
  const name = record.Name ?? record.Subject;
  return (
    `The ${object.label} ${name ? `"${String(name)}" (${record.Id})` : record.Id} was saved before Heddle had read it, ` +
    `so Heddle cannot tell whether ${fields.join(" or ")} changed. No step has run. ` +
    "Look at the record in Salesforce, and resume this run if it did."
  );
}

async function findChanges(poll: Poll, names: string[] | undefined): Promise<TriggerEvent<z.input<typeof change>>[]> {
  const { salesforce, object, memory } = poll;
  const watched = names?.length ? names.map((name) => fieldOf(object, name)) : undefined;
  const { records, from } = await readRecent(poll, "SystemModstamp");
  if (records.length === 0) return [];

  const snapshots = await memory.get(records.map((record) => record.Id));
  const [me, allWrites] = await Promise.all([salesforce.userId(), readOwnWrites(poll, from)]);
  const writesById = Map.groupBy(allWrites, (write) => write.id);
  const empty = Object.fromEntries([...object.fields.keys(), ...object.parents.keys()].map((name) => [name, null]));
  const since = publishedAt(memory);
  const isNews = (stamp: unknown): boolean => Date.parse(String(stamp)) >= since;

  return records.flatMap((record): TriggerEvent<z.input<typeof change>>[] => {
    const snapshot = snapshots.get(record.Id) as Snapshot | undefined;
    const values = filledValues(record);
    if (snapshot && stringifyJson(snapshot.values) === stringifyJson(values)) return [];
    if (
      awaitsOwnWrite(writesById.get(undefined) ?? [], String(record.SystemModstamp)) &&
      record.LastModifiedById === me
    )
      return [];
    const version = (snapshot?.version ?? 0) + 1;
    memory.set(record.Id, { version, values });

    if (!isNews(record.SystemModstamp)) return [];

    const previous = snapshot ? { ...empty, ...snapshot.values } : null;
    const sighting = { object, record, previous, watched, writes: writesById.get(record.Id) ?? [], me, since };
    const key = `${record.Id}:${String(record.SystemModstamp)}:${version}`;
    if (!snapshot && watched && !isNews(record.CreatedDate)) {
      // A save in the very second of publishing counts as one that came before it.
      if (Date.parse(String(record.SystemModstamp)) === since) return [];
      const data = { record, previous, changedFields: watched.map(({ name }) => name) };
      return onlyOwnWrites(sighting) ? [] : [{ key, data, doubt: doubtAbout(object, record, data.changedFields) }];
    }
    // With no earlier sighting, only an edit can count.
    if (!snapshot && (record.LastModifiedDate === record.CreatedDate || !isNews(record.LastModifiedDate))) return [];
    const changed = changedFields(sighting);
    return changed.length > 0 ? [{ key, data: { record, previous, changedFields: changed } }] : [];
  });
}

export const recordChanged = defineTrigger({
  name: "recordChanged",
  title: "Record changed",
  description:
    "When a Salesforce (CRM) record is updated or edited, such as a deal (opportunity) that closes, is won or moves stage, or a case whose status changes. Gives its previous values too.",
  summary: "{object} changes",
  delivery: "poll",
  everyMs: POLL_EVERY_MS,
  input: z.object({
    object: objectInput,
    fields: z.array(z.string()).optional().meta({
      title: "Fields to watch",
      description: "It fires only when one of these changes. Without it, any change counts.",
    }),
  }),
  output: change,
  poll: (salesforce: SalesforceClient, input, memory, signal) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const poll = { salesforce, object, memory, signal };
      await rememberOlderRecords(poll);
      return findChanges(poll, input.fields);
    }),
});
