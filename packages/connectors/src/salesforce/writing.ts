import type { Json, JsonObject } from "@heddle/language";
import { z } from "zod";
import { expectReply, StepError } from "../kit/index.ts";
import type { SalesforceClient } from "./client.ts";
import { fieldOf, kindOf, type Field, type SObject } from "./describe.ts";
import { caseSafeId } from "./ids.ts";
import { runQuery } from "./records.ts";

export type Writing = "create" | "update" | "upsert";

/** Why a field cannot be written in this way, or `undefined` if it can. */
export function whyReadOnly({ createable, updateable, calculated }: Field, writing: Writing): string | undefined {
  if (!createable && !updateable)
    return calculated ? "It is a formula, so it is read-only." : "It is read-only in Salesforce.";
  if (!createable && writing !== "update") return "It is read-only until the record exists.";
  if (!updateable && writing !== "create") return "It is read-only once the record exists.";
  return undefined;
}

export function toWire(object: SObject, values: JsonObject, writing: Writing): JsonObject {
  const entries = Object.entries(values).map(([name, value]) => {
    const reason = whyReadOnly(fieldOf(object, name), writing);
    if (reason) throw new StepError("refused", `${object.name}.${name} cannot be set. ${reason}`);
    return [name, Array.isArray(value) ? value.join(";") || null : value];
  });
  return Object.fromEntries(entries) as JsonObject;
}

/**
 * Unless told not to, Salesforce runs the org's assignment rules at every write to a lead or a case, and they replace
 * its owner. They are wanted only for a new record that was given none.
 */
export function assignmentHeader(body: JsonObject, isNew: boolean): Record<string, string> {
  return { "sforce-auto-assign": isNew && !body.OwnerId ? "TRUE" : "FALSE" };
}

/** A value as Salesforce would give it back, in a form that `===` can compare. */
function asStored(field: Field, value: Json | undefined): string {
  const text = Array.isArray(value) ? value.toSorted().join(";") : String(value ?? "").trim();
  if (text === "") return "";
  if (kindOf(field) === "id") return text.slice(0, 15);
  if (kindOf(field) === "datetime") return String(Math.floor(Date.parse(text) / 1000));
  return field.type === "email" ? text.toLowerCase() : text.replaceAll("\r\n", "\n");
}

export function holdsValue(object: SObject, record: JsonObject, name: string, value: Json | undefined): boolean {
  const field = object.fields.get(name);
  return field !== undefined && asStored(field, record[name]) === asStored(field, value);
}

export function holdsValues(object: SObject, record: JsonObject, values: JsonObject): boolean {
  return Object.entries(values).every(([name, value]) => holdsValue(object, record, name, value));
}

const saveResult = z.object({
  id: z.string().nullish(),
  success: z.boolean(),
  created: z.boolean().optional(),
  errors: z.array(z.object({ message: z.string() })).default([]),
});

export function readSaveResult(body: Json): { id: string; created: boolean } {
  const { id, success, created = false, errors } = expectReply("Salesforce", saveResult, body);
  if (success && id) return { id: caseSafeId(id), created };
  throw new StepError("refused", `Salesforce refused: ${errors.map((error) => error.message).join("; ")}`);
}

export const recordId = z.string().meta({ title: "Record id" });

export const lastChange = z
  .object({ at: z.string().meta({ format: "date-time" }), by: z.string().nullable() })
  .nullable()
  .meta({ title: "The change before this one", "x-advanced": true });

export type LastChange = z.output<typeof lastChange>;

/** Read before a write, so that the "changed" trigger can tell the write's own effects from an edit made just before it. */
export async function readLastChange(
  salesforce: SalesforceClient,
  object: SObject,
  conditions: string[],
  signal: AbortSignal,
): Promise<LastChange> {
  if (!object.fields.has("SystemModstamp") || !object.fields.has("LastModifiedById")) return null;
  const query = `SELECT SystemModstamp,LastModifiedById FROM ${object.name} WHERE ${conditions.join(" AND ")} LIMIT 1`;
  const [row] = await runQuery(salesforce, query, signal).catch((error: StepError) => {
    // Nothing has been written yet, whatever became of this read.
    throw error.outcome === "unknown" ? new StepError("not-applied", error.message, error) : error;
  });
  return row
    ? { at: new Date(String(row.SystemModstamp)).toISOString(), by: row.LastModifiedById as string | null }
    : null;
}
