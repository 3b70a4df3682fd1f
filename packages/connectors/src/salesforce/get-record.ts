import { z } from "zod";
import { defineStep, StepError } from "../kit/index.ts";
import type { SalesforceClient } from "./client.ts";
import { withObject } from "./describe.ts";
import { idInput, objectInput, recordOutput } from "./inputs.ts";
import { selectRecords } from "./records.ts";
import { toConditions } from "./soql.ts";

export const getRecord = defineStep({
  name: "getRecord",
  title: "Get a record",
  description: "Read one Salesforce (CRM) record by its id, with all its fields, such as a deal's account or owner.",
  summary: "Get the {object}",
  effect: "read",
  input: z.object({ object: objectInput, id: idInput }),
  output: recordOutput,
  run: (salesforce: SalesforceClient, input, { signal }) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const [record] = await selectRecords(
        salesforce,
        object,
        { where: toConditions(object, { Id: input.id }), limit: 1 },
        signal,
      );
      if (!record)
        throw new StepError(
          "refused",
          `Salesforce has no ${object.name} with the id ${input.id}. It may have been deleted.`,
        );
      return record;
    }),
});
