import { z } from "zod";
import { CLOCK_SKEW_MS, defineStep, urlPath } from "../kit/index.ts";
import { DATA, type SalesforceClient } from "./client.ts";
import { withObject } from "./describe.ts";
import { fieldsInput, objectInput } from "./inputs.ts";
import { selectRecords } from "./records.ts";
import { timeLiteral, toConditions } from "./soql.ts";
import { assignmentHeader, holdsValues, readSaveResult, recordId, toWire } from "./writing.ts";

/**
 * Salesforce goes on with a slow save after the caller hangs up, and shows nothing until it commits. `reconcile` is asked
 * only once the time-out has passed, so a short one would make a duplicate. This one ends within the triggers' overlap.
 */
const SLOWEST_SAVE_MS = 8 * 60_000;

export const createRecord = defineStep({
  name: "createRecord",
  title: "Create a record",
  description:
    "Add a new Salesforce (CRM) record, such as a lead, contact, account, opportunity, case or follow-up task.",
  summary: "Create a new {object}",
  effect: "write",
  timeoutMs: SLOWEST_SAVE_MS,
  input: z.object({ object: objectInput, fields: fieldsInput }),
  output: z.object({ id: recordId }),
  run: (salesforce: SalesforceClient, input, { signal }) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const body = toWire(object, input.fields, "create");
      const reply = await salesforce.api.post(DATA + urlPath`/sobjects/${object.name}`, {
        body,
        headers: assignmentHeader(body, true),
        signal,
      });
      return { id: readSaveResult(reply).id };
    }),
  reconcile: (salesforce, input, { signal, startedAt }) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const where = toConditions(object, {
        CreatedById: await salesforce.userId(),
        CreatedDate: { atLeast: timeLiteral(startedAt - CLOCK_SKEW_MS) },
      });
      const recent = await selectRecords(salesforce, object, { where, limit: 2000 }, signal);
      if (recent.length === 0) return { state: "absent" };
      // The org's own automation may have altered the values, so no match proves nothing.
      const [match, another] = recent.filter((record) => holdsValues(object, record, input.fields));
      return match && !another ? { state: "done", output: { id: match.Id } } : { state: "unknown" };
    }),
});
