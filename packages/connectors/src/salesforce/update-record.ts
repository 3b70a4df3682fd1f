import { z } from "zod";
import { defineStep, StepError, urlPath } from "../kit/index.ts";
import { DATA, type SalesforceClient } from "./client.ts";
import { withObject } from "./describe.ts";
import { caseSafeId } from "./ids.ts";
import { fieldsInput, idInput, objectInput } from "./inputs.ts";
import { selectRecords } from "./records.ts";
import { toConditions } from "./soql.ts";
import {
  assignmentHeader,
  holdsValues,
  lastChange,
  readLastChange,
  readSaveResult,
  recordId,
  toWire,
} from "./writing.ts";

export const updateRecord = defineStep({
  name: "updateRecord",
  title: "Update a record",
  description:
    "Change fields of a Salesforce (CRM) record, such as a deal's stage, amount, owner or next step. Other fields stay.",
  summary: "Update the {object}",
  effect: "write",
  input: z.object({ object: objectInput, id: idInput, fields: fieldsInput }),
  output: z.object({ id: recordId, lastChange }),
  run: (salesforce: SalesforceClient, input, { signal }) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const id = caseSafeId(input.id);
      const body = toWire(object, input.fields, "update");
      if (Object.keys(body).length === 0) throw new StepError("refused", "Give at least one field to change.");
      const before = await readLastChange(salesforce, object, toConditions(object, { Id: id }), signal);
      const reply = await salesforce.api.request("PATCH", DATA + urlPath`/sobjects/${object.name}/${id}`, {
        body,
        headers: assignmentHeader(body, false),
        signal,
      });
      if (reply.status !== 204) readSaveResult(reply.body);
      return { id, lastChange: before };
    }),
  reconcile: (salesforce, input, { signal }) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const [record] = await selectRecords(
        salesforce,
        object,
        { where: toConditions(object, { Id: input.id }), limit: 1 },
        signal,
      );
      return record && holdsValues(object, record, input.fields)
        ? { state: "done", output: { id: record.Id, lastChange: null } }
        : { state: "absent" };
    }),
});
