import { oauthClient } from "../oauth.ts";
import type { Company } from "../store.ts";
import { table, type DemoSystem, type Table } from "../system.ts";
import { salesforceRoutes } from "./api.ts";
import { closeDeal, newCase, newLead } from "./events.ts";
import { rows } from "./org.ts";
import { seedSalesforce } from "./seed.ts";

const SHOWN: [title: string, object: string, fields: string[]][] = [
  ["Opportunities", "Opportunity", ["Name", "StageName", "Amount", "CloseDate", "NextStep", "Approval_Status__c"]],
  ["Accounts", "Account", ["Name", "Type", "Industry", "BillingCity", "Tier__c", "Health_Score__c"]],
  ["Leads", "Lead", ["Name", "Company", "Email", "Status", "Rating"]],
  ["Contacts", "Contact", ["Name", "Title", "Email"]],
  ["Cases", "Case", ["CaseNumber", "Subject", "Status", "Priority"]],
  ["Tasks", "Task", ["Subject", "Status", "ActivityDate"]],
  ["Subscriptions", "Subscription__c", ["Name", "Plan__c", "Seats__c", "Renewal_Date__c"]],
];

/** The most recently changed come first. */
async function recordTable(company: Company, [title, object, fields]: (typeof SHOWN)[number]): Promise<Table> {
  const all = (await rows(company, object).list()).map((row) => row.values);
  const latestFirst = all.toSorted((a, b) => String(b.SystemModstamp).localeCompare(String(a.SystemModstamp)));
  return table(
    title,
    fields,
    latestFirst.map((values) => fields.map((name) => values[name])),
  );
}

export const salesforce: DemoSystem = {
  name: "salesforce",
  title: "Salesforce",
  routes: salesforceRoutes,
  seed: seedSalesforce,
  connections: (company, { base }) => [
    { app: "salesforce", name: "Demo Salesforce", config: { loginUrl: base, ...oauthClient(company, "salesforce") } },
  ],
  tables: (company) => Promise.all(SHOWN.map((shown) => recordTable(company, shown))),
  events: [closeDeal, newLead, newCase],
};
