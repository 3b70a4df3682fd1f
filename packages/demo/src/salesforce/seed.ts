import { CUSTOMERS, type Customer } from "../customers.ts";
import { cycle, dayFromNow, DOMAIN, emailOf, PEOPLE, serial } from "../people.ts";
import type { Company } from "../store.ts";
import { LEAD_SOURCES, OBJECTS, OPEN_STAGES } from "./objects.ts";
import { created, INTEGRATION_USER, objects, recordId, rows, type Values } from "./org.ts";

const FIRST_NAMES =
  "Amara Bruno Clara Dmitri Esme Farid Greta Hugo Ines Jamal Keiko Leo Mira Nils Olga Pedro Rosa".split(" ");
const LAST_NAMES =
  "Abbott Baptiste Castillo Dubois Eriksen Farrell Gupta Horvat Ito Jansen Kowalski Lindgren Moreau Nwosu O'Neill Petrov Quinn Ramos Silva".split(
    " ",
  );
const TITLES = ["VP of Operations", "IT Director", "Head of Procurement", "Chief Financial Officer", "Data Lead"];
const PROBLEMS = [
  "Cannot sign in with SSO",
  "Export stops at 10,000 rows",
  "Invoice shows the wrong seats",
  "Dashboard loads slowly",
  "Webhook deliveries are late",
  "Need a sandbox",
];
const PROSPECTS = ["Alder", "Basalt", "Cobalt", "Driftwood", "Ember", "Fathom", "Gale", "Heron", "Indigo", "Jasper"];
const TRADES = ["Freight", "Dental", "Capital", "Foods"];

const SELLERS = PEOPLE.filter(({ title }) => title === "Account Executive");
const SUPPORTERS = PEOPLE.filter(({ department }) => department === "Support");

const userId = ({ number }: { number: number }): string => recordId("005", number);
const accountOf = (index: number): Values => ({
  AccountId: recordId("001", index + 1),
  OwnerId: userId(cycle(SELLERS, index)),
});

function outsider(index: number, domain: string): Values {
  const [FirstName, LastName] = [cycle(FIRST_NAMES, index), cycle(LAST_NAMES, index * 7)];
  const Phone = serial("+1 202 555 01", index % 100, 2);
  return { FirstName, LastName, Email: emailOf(FirstName, LastName, domain), Phone, Title: cycle(TITLES, index) };
}

/** Each account has exactly one open deal, and an earlier one that is closed. */
function deals({ name }: Customer, index: number): Values[] {
  const shared = {
    ...accountOf(index),
    LeadSource: cycle(LEAD_SOURCES, index),
    Region__c: cycle(["Americas", "EMEA", "Americas", "APAC"], index),
  };
  return [
    {
      ...shared,
      Name: `${name} - ${cycle(["Platform rollout", "Analytics add-on", "Renewal"], index)}`,
      Type: cycle(["New Business", "Expansion", "Renewal"], index),
      StageName: cycle(OPEN_STAGES, index + 3),
      Amount: index % 12 === 11 ? null : 12_000 + ((index * 37 + 72) % 140) * 1000,
      CloseDate: dayFromNow(((index * 11) % 90) - 8),
      NextStep: cycle(["Send the proposal", "Security review", "Demo for the wider team", null], index),
      Discount__c: cycle([0, 5, 10, 25], index),
      Products__c: cycle(["Platform", "Platform;Analytics", "Support Plan;Training"], index),
    },
    {
      ...shared,
      Name: `${name} - Pilot`,
      Type: "New Business",
      StageName: index % 5 === 4 ? "Closed Lost" : "Closed Won",
      Amount: 8000 + ((index * 13) % 60) * 1000,
      CloseDate: dayFromNow(-20 - index * 9),
    },
  ];
}

function seedValues(): Record<string, Values[]> {
  return {
    User: PEOPLE.map(({ firstName, lastName, email, title, department }) => ({
      FirstName: firstName,
      LastName: lastName,
      Email: email,
      Username: email,
      Title: title,
      Department: department,
      IsActive: true,
    })),
    Account: CUSTOMERS.map(({ name, industry, city, slug }, index) => ({
      Name: name,
      OwnerId: userId(cycle(SELLERS, index)),
      Type: index % 5 === 4 ? "Prospect" : "Customer",
      Industry: industry,
      BillingCity: city,
      Website: `https://${slug}.example`,
      AnnualRevenue: (5 + ((index * 53) % 400)) * 1_000_000,
      NumberOfEmployees: 40 + ((index * 617) % 5000),
      AccountNumber: serial("", 12_345 + index, 6),
      Tier__c: cycle(["Strategic", "Enterprise", "Growth", "Growth", "Starter"], index),
      Health_Score__c: 35 + ((index * 29) % 65),
      ERP_Id__c: serial("ERP-", index + 1, 4),
    })),
    Contact: [0, 1].flatMap((round) =>
      CUSTOMERS.map(({ slug }, index) => ({ ...outsider(round * 26 + index, `${slug}.example`), ...accountOf(index) })),
    ),
    Lead: PROSPECTS.flatMap((word) => TRADES.map((trade) => `${word} ${trade}`)).map((name, index) => ({
      ...outsider(index + 60, `${name.toLowerCase().replace(" ", "-")}.example`),
      Company: name,
      OwnerId: userId(cycle(SELLERS, index)),
      Status: cycle(["New", "Contacted", "New", "Qualified", "Unqualified"], index),
      Rating: cycle(["Warm", "Hot", "Cold"], index),
      LeadSource: cycle(LEAD_SOURCES, index * 2),
      Country: cycle(["United States", "Germany", "United Kingdom", "Japan"], index),
      NumberOfEmployees: 10 + ((index * 211) % 1500),
      Score__c: (index * 31) % 100,
    })),
    Opportunity: CUSTOMERS.flatMap(deals),
    Case: CUSTOMERS.map((_, index) => ({
      ...accountOf(index),
      OwnerId: userId(cycle(SUPPORTERS, index)),
      ContactId: recordId("003", index + 1),
      Subject: cycle(PROBLEMS, index),
      Status: cycle(["New", "Working", "Closed", "Closed", "Escalated"], index),
      Priority: cycle(["Medium", "Low", "High", "Medium"], index),
      Origin: cycle(["Email", "Web", "Phone"], index),
      Product__c: cycle(["Platform", "Analytics"], index),
    })),
    Task: CUSTOMERS.slice(0, 12).map((_, index) => ({
      Subject: cycle(["Follow up on pricing", "Book the technical review", "Send the contract"], index),
      OwnerId: userId(cycle(SELLERS, index)),
      WhatId: recordId("006", index * 2 + 1),
      ActivityDate: dayFromNow(index - 4),
    })),
    Subscription__c: CUSTOMERS.slice(0, 20).map(({ name }, index) => ({
      Name: `${name} subscription`,
      Account__c: recordId("001", index + 1),
      Plan__c: cycle(["Enterprise", "Business", "Team"], index),
      Seats__c: 10 + ((index * 35) % 300),
      Renewal_Date__c: dayFromNow(10 + index * 17),
      Auto_Renew__c: index % 3 !== 0,
      Billing_Id__c: serial("SUB-", index + 1, 4),
    })),
  };
}

export async function seedSalesforce(company: Company): Promise<void> {
  const values = seedValues();
  await objects(company).put(...OBJECTS);
  for (const object of OBJECTS) {
    const all = values[object.id] ?? [];
    const seeded = all.map((one, index) => {
      const at = Date.now() - (all.length - index) * 36 * 3_600_000;
      return created(object, index + 1, one, { by: String(one.OwnerId ?? recordId("005", 1)), at });
    });
    if (object.id === "User") {
      const robot = { LastName: "Heddle", Username: `heddle@${DOMAIN}`, Email: `heddle@${DOMAIN}`, IsActive: true };
      seeded.push(
        created(object, Number(INTEGRATION_USER.slice(3, 15)), robot, {
          by: recordId("005", 1),
          at: Date.UTC(2020, 0),
        }),
      );
    }
    await rows(company, object.id).put(...seeded);
  }
}
