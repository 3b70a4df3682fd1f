import { z } from "zod";
import { defineStep, madeDuring, StepError, urlPath } from "../kit/index.ts";
import { DATA, type SalesforceClient } from "./client.ts";
import { fieldOf, withObject, type Field } from "./describe.ts";
import { fieldsInput, objectInput } from "./inputs.ts";
import { selectRecords } from "./records.ts";
import { toConditions } from "./soql.ts";
import {
  assignmentHeader,
  holdsValue,
  holdsValues,
  lastChange,
  readLastChange,
  readSaveResult,
  recordId,
  toWire,
} from "./writing.ts";

export function canMatchOn(field: Field): boolean {
  return field.externalId || (field.idLookup && field.createable);
}

export const upsertRecord = defineStep({
  name: "upsertRecord",
  title: "Create or update a record",
  description:
    "Upsert: update the Salesforce (CRM) record that has this external id or email, or create it if there is none. It never makes a duplicate.",
  summary: "Create or update the {object} by {matchOn}",
  effect: "write",
  input: z.object({
    object: objectInput,
    matchOn: z
      .string()
      .meta({ title: "Match on", description: "An external id field, or a lead's or contact's Email." }),
    value: z.union([z.string().trim().min(1), z.number()]).meta({ title: "Value to match" }),
    fields: fieldsInput,
  }),
  output: z.object({ id: recordId, created: z.boolean().meta({ title: "Was created" }), lastChange }),
  run: (salesforce: SalesforceClient, { matchOn, value, ...input }, { signal }) =>
    withObject(salesforce, input.object, signal, async (object) => {
      if (!canMatchOn(fieldOf(object, matchOn))) {
        throw new StepError(
          "refused",
          `${object.name}.${matchOn} is not an external id, so records cannot be matched on it.`,
        );
      }
      // Salesforce refuses the matched field in the body.
      const { [matchOn]: repeated = value, ...fields } = input.fields;
      if (!holdsValue(object, { [matchOn]: repeated }, matchOn, value)) {
        throw new StepError(
          "refused",
          `${matchOn} is both matched on and set to something else. Use "Update a record" to change it.`,
        );
      }
      const body = toWire(object, fields, "upsert");
      const before = await readLastChange(salesforce, object, toConditions(object, { [matchOn]: value }), signal);
      // A plain dot would be read as the start of a format's suffix, as in `.json`.
      const path = DATA + urlPath`/sobjects/${object.name}/${matchOn}/${value}`.replaceAll(".", "%2E");
      const headers = assignmentHeader(body, before === null);
      return { ...readSaveResult(await salesforce.api.patch(path, { body, headers, signal })), lastChange: before };
    }),
  reconcile: (salesforce, input, context) =>
    withObject(salesforce, input.object, context.signal, async (object) => {
      const where = toConditions(object, { [input.matchOn]: input.value });
      const [record, another] = await selectRecords(salesforce, object, { where, limit: 2 }, context.signal);
      if (!record || another || !holdsValues(object, record, input.fields)) return { state: "absent" };
      const created = madeDuring(context, String(record.CreatedDate));
      return { state: "done", output: { id: record.Id, created, lastChange: null } };
    }),
});
