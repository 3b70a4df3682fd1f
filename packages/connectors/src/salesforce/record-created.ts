import { z } from "zod";
import { defineTrigger } from "../kit/index.ts";
import type { SalesforceClient } from "./client.ts";
import { withObject } from "./describe.ts";
import { objectInput, recordOutput } from "./inputs.ts";
import { awaitsOwnWrite, POLL_EVERY_MS, publishedAt, readOwnWrites, readRecent, recall } from "./polling.ts";

export const recordCreated = defineTrigger({
  name: "recordCreated",
  title: "Record created",
  description:
    "When a new Salesforce (CRM) record is added, such as a new lead, case, contact, account or opportunity (deal).",
  summary: "A new {object} is created",
  delivery: "poll",
  everyMs: POLL_EVERY_MS,
  input: z.object({ object: objectInput }),
  output: z.object({ record: recordOutput }),
  poll: (salesforce: SalesforceClient, input, memory, signal) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const poll = { salesforce, object, memory, signal };
      const { records, from } = await readRecent(poll, "CreatedDate");
      const remembered = Object.entries((await recall<Record<string, number>>(memory, "seen")) ?? {});
      const seen = new Map(remembered.filter(([, createdAt]) => createdAt >= from - 1000));
      const unseen = records.filter((record) => !seen.has(record.Id));
      if (unseen.length === 0) return [];

      const [me, writes] = await Promise.all([salesforce.userId(), readOwnWrites(poll, from)]);
      const ours = new Set(writes.filter((write) => write.created).map((write) => write.id));
      const settled = unseen.filter(
        (record) => !(record.CreatedById === me && awaitsOwnWrite(writes, String(record.CreatedDate))),
      );
      for (const record of settled) seen.set(record.Id, Date.parse(String(record.CreatedDate)));
      memory.set("seen", Object.fromEntries(seen));
      return settled
        .filter((record) => !ours.has(record.Id) && Date.parse(String(record.CreatedDate)) >= publishedAt(memory))
        .map((record) => ({ key: record.Id, data: { record } }));
    }),
});
