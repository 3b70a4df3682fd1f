import { z } from "zod";
import { defineStep, jsonObject, StepError } from "../kit/index.ts";
import type { SalesforceClient } from "./client.ts";
import { fieldOf, withObject } from "./describe.ts";
import { objectInput, recordOutput } from "./inputs.ts";
import { selectRecords } from "./records.ts";
import { anyOfCondition, toConditions } from "./soql.ts";

const USUAL_LIMIT = 2000;

export const findRecords = defineStep({
  name: "findRecords",
  title: "Find records",
  description:
    "Search, query or list the Salesforce (CRM) records that fit a filter: opportunities (deals), accounts, contacts, leads, cases, tasks or custom objects.",
  summary: "Find {object} records",
  effect: "read",
  input: z.object({
    object: objectInput,
    where: jsonObject().optional().meta({
      title: "Conditions",
      "x-filter": true,
      description:
        'All must hold. Each is a value or a comparison: { IsClosed: false, Amount: { atLeast: 1000 }, Name: { contains: "renewal" } }.',
    }),
    anyOf: z.array(jsonObject()).optional().meta({
      title: "Alternatives",
      "x-filter": true,
      description: "Sets of conditions, of which at least one must hold as well.",
      "x-advanced": true,
    }),
    orderBy: z.string().optional().meta({ title: "Sort by" }),
    descending: z.boolean().default(false).meta({ title: "Largest or latest first" }),
    limit: z.int().min(1).max(10_000).optional().meta({
      title: "At most",
      description: "Takes only the first so many. Without it, more than 2,000 matches is a failure.",
    }),
  }),
  output: z.object({ records: z.array(recordOutput).meta({ title: "Records" }) }),
  run: (salesforce: SalesforceClient, input, { signal }) =>
    withObject(salesforce, input.object, signal, async (object) => {
      const where = toConditions(object, input.where ?? {});
      if (input.anyOf) where.push(anyOfCondition(object, input.anyOf));
      const orderBy =
        input.orderBy && `${fieldOf(object, input.orderBy).name} ${input.descending ? "DESC" : "ASC"} NULLS LAST`;
      const records = await selectRecords(
        salesforce,
        object,
        { where, orderBy, limit: input.limit ?? USUAL_LIMIT + 1 },
        signal,
      );
      if (input.limit === undefined && records.length > USUAL_LIMIT) {
        throw new StepError(
          "refused",
          `More than 2,000 ${object.name} records match. Add a condition, or set a limit.`,
        );
      }
      return { records };
    }),
});
