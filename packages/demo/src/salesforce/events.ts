import { z } from "zod";
import { dayFromNow, emailOf } from "../people.ts";
import type { Company } from "../store.ts";
import { defineEvent, DemoError } from "../system.ts";
import { objectNamed, recordId, rows, save, type Row } from "./org.ts";

const SELLER = { by: recordId("005", 2) };
const short = z.string().trim().min(1).max(80);

export const accountName = short.optional().meta({ title: "Account", description: "Part of its name, such as Acme." });

export async function findAccount(company: Company, name: string): Promise<Row> {
  const account = (await rows(company, "Account").list()).find(({ values }) =>
    String(values.Name).toLowerCase().includes(name.toLowerCase()),
  );
  if (!account) throw new DemoError(`No demo account is called "${name}". Try Acme or Cedar Health.`);
  return account;
}

export async function openDeals(company: Company, account?: Row): Promise<Row[]> {
  return (await rows(company, "Opportunity").list()).filter(
    ({ values }) => !values.IsClosed && (!account || values.AccountId === account.id),
  );
}

export const closeDeal = defineEvent({
  name: "closeDeal",
  title: "Close a deal",
  description: "An open opportunity in Salesforce becomes Closed Won or Closed Lost.",
  polledApp: "salesforce",
  input: z.object({
    amount: z.number().min(0).max(1e12).default(120_000).meta({ title: "Amount" }),
    stage: z.enum(["Closed Won", "Closed Lost"]).default("Closed Won").meta({ title: "Stage" }),
    account: accountName,
  }),
  async fire(company, { amount, stage, account }) {
    // From the end, so that the accounts with calls and channels keep their open deals.
    const deal = (await openDeals(company, account ? await findAccount(company, account) : undefined)).at(-1);
    if (!deal)
      throw new DemoError("There is no open deal left there. Name another account, or switch the demo off and on.");
    const change = { StageName: stage, Amount: amount, CloseDate: dayFromNow(0) };
    await save(company, await objectNamed(company, "Opportunity"), deal, change, { by: String(deal.values.OwnerId) });
    return { summary: `"${deal.values.Name}" is now ${stage}, at ${amount.toLocaleString("en")}.` };
  },
});

export const newLead = defineEvent({
  name: "newLead",
  title: "Add a lead",
  description: "A new lead arrives in Salesforce from the website.",
  polledApp: "salesforce",
  input: z.object({
    firstName: short.default("Alex").meta({ title: "First name" }),
    lastName: short.default("Morgan").meta({ title: "Last name" }),
    company: short.default("Kite Systems").meta({ title: "Company" }),
    rating: z.enum(["Hot", "Warm", "Cold"]).default("Hot").meta({ title: "Rating" }),
  }),
  async fire(company, input) {
    const Email = emailOf(input.firstName, input.lastName, "mail.example");
    const values = {
      FirstName: input.firstName,
      LastName: input.lastName,
      Company: input.company,
      Rating: input.rating,
      Email,
      LeadSource: "Web",
    };
    const lead = await save(company, await objectNamed(company, "Lead"), undefined, values, SELLER);
    return { summary: `${lead.values.Name} of ${input.company} is a new lead.` };
  },
});

export const newCase = defineEvent({
  name: "newCase",
  title: "Open a case",
  description: "A customer reports a problem, which becomes a case in Salesforce.",
  polledApp: "salesforce",
  input: z.object({
    subject: short.default("Nobody can sign in").meta({ title: "Subject" }),
    priority: z.enum(["High", "Medium", "Low"]).default("High").meta({ title: "Priority" }),
    account: accountName,
  }),
  async fire(company, { subject, priority, account = "Acme" }) {
    const { id, values } = await findAccount(company, account);
    const report = { Subject: subject, Priority: priority, AccountId: id, Origin: "Web" };
    const saved = await save(company, await objectNamed(company, "Case"), undefined, report, SELLER);
    return { summary: `${values.Name} opened case ${saved.values.CaseNumber}.` };
  },
});
