import { z } from "zod";
import { expectReply, type Discovery, type StepError } from "../kit/index.ts";
import { DATA, type SalesforceClient } from "./client.ts";
import { describe, type SObject } from "./describe.ts";
import { refineForObjects } from "./refinements.ts";

/** An org has over a thousand standard objects, and each one described costs an API call at every refresh. */
const COMMON_OBJECTS = (
  "Account Contact Lead Opportunity Case Task Event User Campaign CampaignMember CaseComment Note " +
  "OpportunityContactRole OpportunityLineItem Product2 Quote Order Contract Asset"
).split(" ");

const MAX_OBJECTS = 400;
/** A Developer org allows five slow requests at once. */
const AT_ONCE = 5;

const objectList = z.object({
  sobjects: z.array(z.object({ name: z.string(), queryable: z.boolean(), customSetting: z.boolean().default(false) })),
});

export async function discover(salesforce: SalesforceClient, signal: AbortSignal): Promise<Discovery> {
  const { sobjects } = expectReply("Salesforce", objectList, await salesforce.api.get(`${DATA}/sobjects`, { signal }));
  const readable = sobjects.filter((object) => object.queryable);
  const byName = new Map(readable.map(({ name }) => [name.toLowerCase(), name]));
  // The org's own objects come before those of installed packages, whose names have a prefix too.
  const custom = readable
    .filter(({ name, customSetting }) => name.endsWith("__c") && !customSetting)
    .map(({ name }) => name)
    .toSorted((a, b) => a.split("__").length - b.split("__").length);
  const wanted = [...COMMON_OBJECTS, ...salesforce.extraObjects, ...custom];
  const names = [...new Set(wanted.flatMap((name) => byName.get(name.toLowerCase()) ?? []))];

  const objects: (SObject | undefined)[] = [];
  const queue = names.slice(0, MAX_OBJECTS).entries();
  await Promise.all(
    Array.from({ length: AT_ONCE }, async () => {
      for (const [index, name] of queue) {
        // One object that has gone since the listing must not cost the org all the others.
        objects[index] = await describe(salesforce, name, signal, 0).catch((error: StepError) => {
          if (error.cause !== "NOT_FOUND") throw error;
          return undefined;
        });
      }
    }),
  );

  const absent = [
    ...salesforce.extraObjects.filter((name) => !byName.has(name.toLowerCase())),
    ...names.slice(0, MAX_OBJECTS).filter((_name, index) => !objects[index]),
  ];
  const skipped = [
    ...absent.map((name) => ({
      name,
      reason: "Salesforce has no such object, or the connection's user may not read it.",
    })),
    ...names.slice(MAX_OBJECTS).map((name) => ({
      name,
      reason: `Only ${MAX_OBJECTS} objects are read. Name this one under "More objects" in the connection.`,
    })),
  ];
  return { ...refineForObjects(objects.filter((object) => object !== undefined)), skipped };
}
