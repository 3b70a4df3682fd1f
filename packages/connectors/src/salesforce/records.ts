import { isJsonObject, type Json, type JsonObject } from "@heddle/language/values/json";
import { z } from "zod";
import { collectPages, expectReply, jsonObject, urlPath } from "../kit/index.ts";
import { DATA, type SalesforceClient } from "./client.ts";
import { kindOf, type Field, type SObject } from "./describe.ts";

export type SalesforceRecord = JsonObject & { Id: string };
export type Selection = { where: string[]; orderBy?: string; limit: number };

const queryReply = z.object({
  done: z.boolean(),
  nextRecordsUrl: z.string().optional(),
  records: z.array(jsonObject()),
});

/** Addresses near 16 kB fail, and the filter needs room too. */
const LONGEST_FIELD_LIST = 8000;
const VALUES_PER_REPLY = 100_000;

export function runQuery(
  salesforce: SalesforceClient,
  q: string,
  signal: AbortSignal,
  batchSize = 2000,
): Promise<JsonObject[]> {
  const headers = { "sforce-query-options": `batchSize=${batchSize}` };
  return collectPages({ service: "Salesforce" }, async (cursor) => {
    const body = await salesforce.api.get(cursor ?? `${DATA}/query`, { signal, headers, query: cursor ? {} : { q } });
    const { done, nextRecordsUrl, records } = expectReply("Salesforce", queryReply, body);
    return { items: records, next: done ? null : nextRecordsUrl };
  });
}

function fromWire(field: Field, value: Json | undefined): Json {
  const kind = kindOf(field);
  if (kind === "multipicklist") return typeof value === "string" ? value.split(";") : [];
  return kind === "datetime" && typeof value === "string" ? new Date(value).toISOString() : (value ?? null);
}

function toRecord(object: SObject, row: JsonObject): SalesforceRecord {
  const record: JsonObject = {};
  for (const field of object.fields.values()) record[field.name] = fromWire(field, row[field.name]);
  for (const { name, fields } of object.parents.values()) {
    const parent = row[name];
    record[name] = isJsonObject(parent)
      ? Object.fromEntries(fields.map((field) => [field, parent[field] ?? null]))
      : null;
  }
  return record as SalesforceRecord;
}

/** Fetches the rows' fields through a POST, whose body has room for any number of them. */
async function widen(
  salesforce: SalesforceClient,
  object: SObject,
  rows: JsonObject[],
  { batchSize, signal }: { batchSize: number; signal: AbortSignal },
): Promise<JsonObject[]> {
  const wide: JsonObject[] = [];
  for (let start = 0; start < rows.length; start += batchSize) {
    const batch = rows.slice(start, start + batchSize);
    const body = { ids: batch.map((row) => row.Id), fields: [...object.fields.keys()] };
    const reply = await salesforce.api.post(DATA + urlPath`/composite/sobjects/${object.name}`, { body, signal });
    // A record that was deleted in between comes back as null.
    for (const [index, found] of expectReply("Salesforce", z.array(jsonObject().nullable()), reply).entries()) {
      if (found) wide.push({ ...batch[index], ...found });
    }
  }
  return wide;
}

/** Whole records, with their parents' names. SOQL has no `SELECT *`. */
export async function selectRecords(
  salesforce: SalesforceClient,
  object: SObject,
  { where, orderBy, limit }: Selection,
  signal: AbortSignal,
): Promise<SalesforceRecord[]> {
  const own = [...object.fields.keys()].join(",");
  const parents = [...object.parents.values()].flatMap(({ name, fields }) => fields.map((field) => `${name}.${field}`));
  const fits = encodeURIComponent(own).length <= LONGEST_FIELD_LIST;
  const query = [
    `SELECT ${[fits ? own : "Id", ...parents].join(",")} FROM ${object.name}`,
    where.length > 0 && `WHERE ${where.join(" AND ")}`,
    orderBy && `ORDER BY ${orderBy}`,
    `LIMIT ${limit}`,
  ];
  const batchSize = Math.min(2000, Math.max(200, Math.floor(VALUES_PER_REPLY / object.fields.size)));
  const rows = await runQuery(salesforce, query.filter(Boolean).join(" "), signal, fits ? batchSize : undefined);
  return (fits ? rows : await widen(salesforce, object, rows, { batchSize, signal })).map((row) =>
    toRecord(object, row),
  );
}
