import type { Company } from "../store.ts";
import type { Field, SObject } from "./objects.ts";
import { fieldNamed, findRow, Refusal, toStamp, type Value, type Values } from "./org.ts";

export const NUMBER_TYPES = new Set(["int", "double", "currency", "percent"]);

function readValue({ name, label, type, length, restrictedPicklist, picklistValues }: Field, given: unknown): Value {
  if (given === null || given === "") return type === "boolean" ? false : null;
  const text = String(given).trim();
  const unreadable = new Refusal(
    "JSON_PARSER_ERROR",
    `Cannot deserialize instance of ${type} from ${JSON.stringify(given)} for ${name}`,
  );
  const check = (valid: boolean, value: () => Value): Value => {
    if (!valid || typeof given === "object") throw unreadable;
    return value();
  };
  if (NUMBER_TYPES.has(type)) return check(Number.isFinite(Number(text)), () => Number(text));
  if (type === "boolean") return check(/^(true|false)$/.test(text), () => text === "true");
  if (type === "date" || type === "datetime") {
    const valid = /^\d{4}-\d\d-\d\d/.test(text) && !Number.isNaN(Date.parse(text));
    return check(valid, () => (type === "date" ? text.slice(0, 10) : toStamp(Date.parse(text))));
  }
  if (length > 0 && text.length > length)
    throw new Refusal("STRING_TOO_LONG", `${label}: data value too large (max length=${length})`);
  if (type === "email" && !/^\S+@\S+\.\S+$/.test(text))
    throw new Refusal("INVALID_EMAIL_ADDRESS", `${label}: invalid email address: ${text}`);
  if (restrictedPicklist && !text.split(";").every((choice) => picklistValues.some(({ value }) => value === choice))) {
    throw new Refusal(
      "INVALID_OR_NULL_FOR_RESTRICTED_PICKLIST",
      `${label}: bad value for restricted picklist field: ${text}`,
    );
  }
  return check(true, () => (type === "email" ? text.toLowerCase() : text));
}

async function readReference(company: Company, field: Field, id: string): Promise<string> {
  for (const target of field.referenceTo) {
    const row = await findRow(company, target, id);
    if (row) return row.id;
  }
  throw new Refusal("MALFORMED_ID", `${field.label}: id value of incorrect type: ${id}`);
}

/** A request's body as the values to save, or the refusal that Salesforce would give. */
export async function readValues(company: Company, object: SObject, body: object, creating: boolean): Promise<Values> {
  const values: Values = {};
  for (const [name, given] of Object.entries(body)) {
    const field = fieldNamed(object, name);
    if (!(creating ? field.createable : field.updateable)) {
      throw new Refusal("INVALID_FIELD_FOR_INSERT_UPDATE", `Unable to create/update fields: ${field.name}.`);
    }
    const value = readValue(field, given);
    values[field.name] =
      field.type === "reference" && value !== null ? await readReference(company, field, String(value)) : value;
  }
  const missing = object.fields.filter(
    ({ name, nillable, defaultedOnCreate }) =>
      !nillable && (values[name] === null || (creating && !defaultedOnCreate && !(name in values))),
  );
  if (missing.length > 0) {
    throw new Refusal(
      "REQUIRED_FIELD_MISSING",
      `Required fields are missing: [${missing.map(({ name }) => name).join(", ")}]`,
    );
  }
  return values;
}
