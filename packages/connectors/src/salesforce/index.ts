import { defineConnector } from "../kit/index.ts";
import { createSalesforceClient, salesforceConfig, salesforceOAuth, type SalesforceClient } from "./client.ts";
import { createRecord } from "./create-record.ts";
import { discover } from "./discover.ts";
import { findRecords } from "./find-records.ts";
import { getRecord } from "./get-record.ts";
import { caseSafeId } from "./ids.ts";
import { lookups } from "./lookups.ts";
import { recordChanged } from "./record-changed.ts";
import { recordCreated } from "./record-created.ts";
import { runQuery } from "./records.ts";
import { updateRecord } from "./update-record.ts";
import { upsertRecord } from "./upsert-record.ts";

export const salesforce = defineConnector({
  name: "salesforce",
  title: "Salesforce",
  description: "Find, create and update CRM records, and react to their changes, with your own objects and fields.",
  connection: "required",
  config: salesforceConfig,
  maxReplyBytes: 32 * 1024 * 1024,
  oauth: salesforceOAuth,
  client: createSalesforceClient,
  async test(client: SalesforceClient, signal) {
    const [user] = await runQuery(
      client,
      `SELECT Username FROM User WHERE Id = '${caseSafeId(await client.userId())}'`,
      signal,
    );
    return `Signed in as ${String(user?.Username ?? "the app's user")}`;
  },
  steps: [findRecords, getRecord, createRecord, updateRecord, upsertRecord],
  triggers: [recordCreated, recordChanged],
  lookups,
  discover,
});
