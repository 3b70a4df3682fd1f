import { z } from "zod";
import { expectReply, StepError, urlPath } from "../kit/index.ts";
import { DATA, type SalesforceClient } from "./client.ts";

const fieldShape = z.object({
  name: z.string(),
  label: z.string(),
  type: z.string(),
  length: z.number().default(0),
  nillable: z.boolean(),
  createable: z.boolean(),
  updateable: z.boolean(),
  filterable: z.boolean(),
  sortable: z.boolean(),
  calculated: z.boolean().default(false),
  defaultedOnCreate: z.boolean().default(false),
  externalId: z.boolean().default(false),
  idLookup: z.boolean().default(false),
  htmlFormatted: z.boolean().default(false),
  restrictedPicklist: z.boolean().default(false),
  picklistValues: z.array(z.object({ value: z.string(), active: z.boolean() })).default([]),
  referenceTo: z.array(z.string()).default([]),
  relationshipName: z.string().nullish(),
  inlineHelpText: z.string().nullish(),
});

export const describeShape = z.object({
  name: z.string(),
  label: z.string(),
  createable: z.boolean(),
  updateable: z.boolean(),
  fields: z.array(fieldShape),
});

export type Field = z.output<typeof fieldShape>;

/** A record that this one points to. Every read brings its name along, and a person's email. */
export type Parent = { name: string; label: string; nillable: boolean; fields: string[] };

export type SObject = Omit<z.output<typeof describeShape>, "fields"> & {
  fields: Map<string, Field>;
  parents: Map<string, Parent>;
};

const NAMED_OBJECTS = new Set([
  "Account",
  "Asset",
  "Campaign",
  "Contact",
  "Lead",
  "Opportunity",
  "Product2",
  "RecordType",
  "User",
]);
/** A query may follow 55 relationships, and a polymorphic one counts more than once. */
const MAX_PARENTS = 40;

function parentOf({ relationshipName: name, referenceTo, label, nillable }: Field): Parent[] {
  const [target = ""] = referenceTo;
  // A polymorphic reference, such as an owner that is a user or a queue, always has a name.
  if (!name || !(referenceTo.length > 1 || NAMED_OBJECTS.has(target) || target.endsWith("__c"))) return [];
  const fields = referenceTo.includes("User") ? ["Name", "Email"] : ["Name"];
  return [{ name, label: label.replace(/ ID$/, ""), nillable, fields }];
}

export function toSObject({ fields, ...object }: z.output<typeof describeShape>): SObject {
  // Files' contents cannot be queried in bulk.
  const usable = fields.filter((field) => field.type !== "base64");
  const parents = usable.flatMap(parentOf).slice(0, MAX_PARENTS);
  return {
    ...object,
    fields: new Map(usable.map((field) => [field.name, field])),
    parents: new Map(parents.map((parent) => [parent.name, parent])),
  };
}

const LIFETIME_MS = 5 * 60_000;

type Cached = { at: number; modified: string | null; object: SObject };
const caches = new WeakMap<SalesforceClient, Map<string, Cached>>();

export async function describe(
  salesforce: SalesforceClient,
  name: string,
  signal: AbortSignal,
  maxAgeMs = LIFETIME_MS,
): Promise<SObject> {
  const cache = caches.get(salesforce) ?? new Map<string, Cached>();
  caches.set(salesforce, cache);
  const known = cache.get(name);
  if (known && Date.now() - known.at < maxAgeMs) return known.object;

  const reply = await salesforce.api.request("GET", DATA + urlPath`/sobjects/${name}/describe`, {
    signal,
    headers: known?.modified ? { "if-modified-since": known.modified } : {},
    allow: [304, 404],
  });
  if (reply.status === 404) {
    throw new StepError("refused", `Salesforce has no object ${name}, or the connection's user may not see it.`, {
      cause: "NOT_FOUND",
    });
  }
  const entry =
    known && reply.status === 304
      ? known
      : {
          modified: reply.headers.get("last-modified"),
          object: toSObject(expectReply("Salesforce", describeShape, reply.body)),
        };
  cache.set(name, { ...entry, at: Date.now() });
  return entry.object;
}

/** Does the work with the object's fields, and once more with fresh ones if a field has just come or gone. */
export async function withObject<Result>(
  salesforce: SalesforceClient,
  name: string,
  signal: AbortSignal,
  work: (object: SObject) => Promise<Result>,
): Promise<Result> {
  const object = await describe(salesforce, name, signal);
  try {
    return await work(object);
  } catch (error) {
    if (!(error instanceof StepError && error.cause === "INVALID_FIELD")) throw error;
    const fresh = await describe(salesforce, name, signal, 0);
    if (fresh === object) throw error;
    return work(fresh);
  }
}

export function fieldOf(object: SObject, name: string): Field {
  const field = object.fields.get(name);
  if (field) return field;
  const message = `${object.name} has no field ${name} in Salesforce, or the connection's user may not see it.`;
  throw new StepError("refused", message, { cause: "INVALID_FIELD" });
}

export type Kind =
  | "text"
  | "id"
  | "number"
  | "boolean"
  | "date"
  | "datetime"
  | "time"
  | "picklist"
  | "multipicklist"
  | "compound";

const KINDS: Record<string, Kind> = {
  id: "id",
  reference: "id",
  int: "number",
  long: "number",
  double: "number",
  currency: "number",
  percent: "number",
  boolean: "boolean",
  date: "date",
  datetime: "datetime",
  time: "time",
  picklist: "picklist",
  multipicklist: "multipicklist",
  address: "compound",
  location: "compound",
  complexvalue: "compound",
};

export function kindOf(field: Pick<Field, "type">): Kind {
  return KINDS[field.type] ?? "text";
}
