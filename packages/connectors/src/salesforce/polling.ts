import { isJsonObject, type JsonObject } from "@heddle/language/values/json";
import { CLOCK_SKEW_MS, type PollMemory } from "../kit/index.ts";
import type { SalesforceClient } from "./client.ts";
import { fieldOf, type SObject } from "./describe.ts";
import { selectRecords, type SalesforceRecord } from "./records.ts";
import { timeLiteral } from "./soql.ts";
import type { LastChange } from "./writing.ts";

export const POLL_EVERY_MS = 60_000;

/** A record is stamped when it is saved, and seen only when its transaction ends, which can take ten minutes. */
const OVERLAP_MS = 10 * 60_000;
const VALUES_PER_POLL = 1_000_000;

export type Poll = { salesforce: SalesforceClient; object: SObject; memory: PollMemory; signal: AbortSignal };
export type Position = { stamp: string; id: string };

/** `after` is set while a long pass goes on over several polls. */
type Cursor = { from: number; passBegan?: number; after?: Position };

export async function recall<Value>(memory: PollMemory, key: string): Promise<Value | undefined> {
  return ((await memory.get([key])).get(key) ?? undefined) as Value | undefined;
}

/** Salesforce's stamps are whole seconds. */
export function publishedAt(memory: PollMemory): number {
  return Math.floor(memory.since / 1000) * 1000;
}

/** As many records as one poll may hold, in order of a stamp, and where to go on from if there may be more. */
export async function readInOrder(
  { salesforce, object, memory, signal }: Poll,
  { stamp, range, after, newestFirst }: { stamp: string; range: string; after?: Position; newestFirst?: boolean },
): Promise<{ records: SalesforceRecord[]; next?: Position }> {
  const [beyond, order] = newestFirst ? ["<", "DESC"] : [">", "ASC"];
  const where = [`${fieldOf(object, stamp).name} ${range}`];
  if (after)
    where.push(`(${stamp} ${beyond} ${after.stamp} OR (${stamp} = ${after.stamp} AND Id ${beyond} '${after.id}'))`);
  const limit = Math.min(10_000, Math.floor(VALUES_PER_POLL / object.fields.size));
  const records = await selectRecords(
    salesforce,
    object,
    { where, orderBy: `${stamp} ${order}, Id ${order}`, limit },
    signal,
  );
  // Records deleted during the read leave a full batch a little short, so a nearly full one is not the end.
  const last = records.length > limit * 0.9 ? records.at(-1) : undefined;
  if (last) memory.moreToRead();
  return { records, next: last && { stamp: timeLiteral(String(last[stamp])), id: last.Id } };
}

/** The records stamped since the last poll, with an overlap, so the caller must know those it has seen. */
export async function readRecent(poll: Poll, stamp: string): Promise<{ records: SalesforceRecord[]; from: number }> {
  const cursor = (await recall<Cursor>(poll.memory, "cursor")) ?? { from: publishedAt(poll.memory) };
  const { from, passBegan = Date.now(), after } = cursor;
  const { records, next } = await readInOrder(poll, { stamp, range: `>= ${timeLiteral(from)}`, after });
  poll.memory.set("cursor", next ? { from, passBegan, after: next } : { from: Math.max(from, passBegan - OVERLAP_MS) });
  return { records, from };
}

/** A write that this workflow made to the object. It has no `id` until its reply is recorded. */
export type OwnWrite = {
  id: string | undefined;
  created: boolean;
  fields: JsonObject;
  lastChange: LastChange;
  /** Whether this stamp can be that of the write. */
  covers(stamp: string): boolean;
};

export async function readOwnWrites({ memory, object }: Poll, from: number): Promise<OwnWrite[]> {
  const writes = await memory.ownWrites(from - OVERLAP_MS);
  return writes
    .filter(
      ({ input }) => String(input.object).toLowerCase() === object.name.toLowerCase() && isJsonObject(input.fields),
    )
    .map(({ step, input, output, startedAt, endedAt }) => {
      const result = (output ?? {}) as { id?: string; created?: boolean; lastChange?: LastChange };
      return {
        id: result.id,
        created: result.created ?? step.endsWith("createRecord"),
        fields: input.fields as JsonObject,
        lastChange: result.lastChange ?? null,
        covers: (stamp) =>
          Date.parse(stamp) >= startedAt - CLOCK_SKEW_MS && Date.parse(stamp) <= endedAt + CLOCK_SKEW_MS,
      };
    });
}

/** A write still in flight may have made this change. The overlap brings the record back once that is known. */
export function awaitsOwnWrite(writes: OwnWrite[], stamp: string): boolean {
  return writes.some((write) => write.id === undefined && write.covers(stamp));
}
