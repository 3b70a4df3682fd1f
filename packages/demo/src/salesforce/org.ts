import { serial } from "../people.ts";
import { collection, type Collection, type Company } from "../store.ts";
import { OPEN_STAGES, type Field, type SObject } from "./objects.ts";

export type Value = string | number | boolean | null;
export type Values = Record<string, Value | undefined>;
export type Row = { id: string; values: Values };

/** Becomes Salesforce's `[{ errorCode, message }]`. */
export class Refusal extends Error {
  readonly errorCode: string;

  constructor(errorCode: string, message: string) {
    super(message);
    this.errorCode = errorCode;
  }
}

export const notFound = (): Refusal => new Refusal("NOT_FOUND", "The requested resource does not exist");

/** Only the prefix has letters, so only the first of the three check characters varies. */
export function recordId(keyPrefix: string, number: number): string {
  return `${serial(keyPrefix, number, 12)}${/[A-Z]$/.test(keyPrefix) ? "E" : "A"}AA`;
}

/** Of each object. Every query reads them all. */
const MAX_RECORDS = 20_000;

export const INTEGRATION_USER = recordId("005", 100);

export const objects = (company: Company): Collection<SObject> => collection(company, "salesforce.object");
export const rows = (company: Company, object: string): Collection<Row> => collection(company, `salesforce.${object}`);

export async function objectNamed(company: Company, name: string): Promise<SObject> {
  const object = await objects(company).get(name);
  if (!object) throw notFound();
  return object;
}

export function fieldNamed(object: SObject, name: string): Field {
  const found =
    object.fields.find((field) => field.name === name) ??
    object.fields.find((field) => field.name.toLowerCase() === name.toLowerCase());
  if (!found) throw new Refusal("INVALID_FIELD", `No such column '${name}' on entity '${object.id}'.`);
  return found;
}

export function toStamp(time: number): string {
  return new Date(time).toISOString().replace(/\d{3}Z$/, "000+0000");
}

/** The fields that Salesforce works out at each save. */
function derived(object: SObject, values: Values, changed: Values): Values {
  if ("LastName" in values) return { Name: [values.FirstName, values.LastName].filter(Boolean).join(" ") };
  if (object.id === "Case") return { IsClosed: values.Status === "Closed", CaseNumber: String(values.Id).slice(7, 15) };
  if (object.id !== "Opportunity") return {};
  const stage = String(values.StageName);
  const byStage = stage === "Closed Won" ? 100 : (OPEN_STAGES.indexOf(stage) + 1) * 15;
  const Probability = Number(changed.Probability ?? ("StageName" in changed ? byStage : values.Probability));
  const ExpectedRevenue = typeof values.Amount === "number" ? (values.Amount * Probability) / 100 : null;
  return { IsClosed: stage.startsWith("Closed"), IsWon: stage === "Closed Won", Probability, ExpectedRevenue };
}

export type Save = { by: string; at?: number };

function edited(object: SObject, row: Row, changed: Values, { by, at = Date.now() }: Save): Row {
  const values = {
    ...row.values,
    ...changed,
    LastModifiedById: by,
    LastModifiedDate: toStamp(at),
    SystemModstamp: toStamp(at),
  };
  return { id: row.id, values: { ...values, ...derived(object, values, changed) } };
}

export function created(object: SObject, number: number, values: Values, { by, at = Date.now() }: Save): Row {
  const id = recordId(object.keyPrefix, number);
  const defaults = Object.fromEntries(
    object.fields.flatMap(({ name, defaultValue }) => (defaultValue === null ? [] : [[name, defaultValue]])),
  );
  const blank = { id, values: { ...defaults, Id: id, OwnerId: by, CreatedById: by, CreatedDate: toStamp(at) } };
  return edited(object, blank, values, { by, at });
}

/** Saves a new record, or changes to an old one, without the checks that the API makes. */
export async function save(
  company: Company,
  object: SObject,
  row: Row | undefined,
  values: Values,
  how: Save,
): Promise<Row> {
  const [last] = row ? [] : await rows(company, object.id).list(1);
  const number = Number(last?.id.slice(3, 15) ?? 0) + 1;
  if (number > MAX_RECORDS) throw new Refusal("STORAGE_LIMIT_EXCEEDED", "storage limit exceeded");
  const saved = row ? edited(object, row, values, how) : created(object, number, values, how);
  await rows(company, object.id).put(saved);
  return saved;
}

export function findRow(company: Company, object: string, id: string): Promise<Row | undefined> {
  return rows(company, object).get(id.length === 15 ? recordId(id.slice(0, 3), Number(id.slice(3))) : id);
}
