import type { JsonObject } from "@heddle/language";
import { type Effect, type ExpectedTrigger, PERSON } from "./case.ts";

export const ME = PERSON.email;
export const ACME = "001000000000001AAA";
export const CEDAR = "001000000000003AAA";
export const at = (name: string): string => `${name}@larkspur.example`;

export const created = (object: string): ExpectedTrigger => ({ name: "salesforce.recordCreated", input: { object } });
export const changed = (object: string): ExpectedTrigger => ({ name: "salesforce.recordChanged", input: { object } });
export const form = (name: string): ExpectedTrigger => ({ name: "desk.formSubmitted", input: { form: name } });
export const on = (name: string, input?: JsonObject): ExpectedTrigger => ({ name, input });
export const cron = (line: string, timeZone = PERSON.timeZone): ExpectedTrigger => ({
  name: "schedule",
  schedule: { cron: line, timeZone },
});

export const post = (channel: string, ...mentions: string[]): Effect => ({
  step: "slack.postMessage",
  input: { channel },
  mentions,
});
export const direct = (user: string, ...mentions: string[]): Effect => ({
  step: "slack.directMessage",
  input: { user },
  mentions,
});
export const mail = (to: string, ...mentions: string[]): Effect => ({ step: "email.send", input: { to }, mentions });
export const call = (step: string, input?: JsonObject, ...mentions: string[]): Effect => ({ step, input, mentions });
export const update = (object: string, fields: JsonObject): Effect =>
  call("salesforce.updateRecord", { object, fields });
export const updateRequest = (input: JsonObject): Effect => call("desk.updateRequest", input);

export function change(before: JsonObject, after: JsonObject): JsonObject {
  return { previous: before, record: { ...before, ...after }, changedFields: Object.keys(after) };
}

const stageFields = (StageName: string): JsonObject => ({
  StageName,
  IsClosed: StageName.startsWith("Closed"),
  IsWon: StageName === "Closed Won",
});

export const DEAL = {
  Name: "Orion rollout",
  AccountId: ACME,
  Account: { Name: "Acme Corporation" },
  OwnerId: "005000000000002AAA",
  Amount: 30_000,
  ...stageFields("Negotiation/Review"),
};

export const dealMoves = (stage: string, fields: JsonObject = {}): JsonObject =>
  change({ ...DEAL, ...fields }, stageFields(stage));

export const lead = (fields: JsonObject = {}): JsonObject => ({
  record: {
    FirstName: "Ines",
    LastName: "Duarte",
    Name: "Ines Duarte",
    Company: "Tagus Tiles",
    Email: "ines@tagus.example",
    ...fields,
  },
});

export const supportCase = (fields: JsonObject = {}): JsonObject => ({
  record: {
    Subject: "Export times out",
    CaseNumber: "00004711",
    AccountId: ACME,
    Account: { Name: "Acme Corporation" },
    Status: "New",
    IsClosed: false,
    ...fields,
  },
});

export const named = (lookup: "team" | "priority", name: string): JsonObject => ({
  id: `@desk.${lookup}:${name}`,
  name,
});

export const REQUEST = {
  title: "Printer jams",
  description: "Tray two, second floor.",
  status: "new",
  requester: at("omar.haddad"),
  team: null,
  assignee: null,
  priority: named("priority", "Normal"),
};

export const request = (fields: JsonObject = {}): JsonObject => ({ request: { ...REQUEST, ...fields } });

export const hire = (answers: JsonObject = {}): JsonObject => ({
  answers: {
    firstName: "Mirela",
    lastName: "Kovac",
    email: at("mirela.kovac"),
    department: "Finance",
    jobTitle: "Analyst",
    startDate: "2027-09-06",
    managerEmail: at("grace.liu"),
    ...answers,
  },
});

export const oktaUser = (fields: JsonObject = {}): JsonObject => ({
  user: {
    id: "@okta.user:Luis Ortega",
    firstName: "Luis",
    lastName: "Ortega",
    email: at("luis.ortega"),
    login: at("luis.ortega"),
    ...fields,
  },
});

export const endedCall = (fields: JsonObject = {}): JsonObject => ({
  title: "Renewal check-in",
  host: { name: "Priya Nair", email: at("priya.nair") },
  account: { name: "Acme Corporation", id: ACME },
  durationSeconds: 1500,
  transcript: "We went through the rollout plan.",
  ...fields,
});

export const weather = (day: "today" | "tomorrow", fields: JsonObject): Record<string, JsonObject> => {
  const mild = { conditions: "overcast", high: 14, low: 8, rainChance: 10 };
  return { "weather.forecast": { today: mild, tomorrow: mild, [day]: { ...mild, ...fields } } };
};

export const headlines = (...titles: string[]): Record<string, JsonObject> => {
  const items = titles.map((title, index) => ({
    id: title,
    title,
    link: `https://news.example/${index}`,
    summary: "",
    publishedAt: null,
  }));
  return { "feeds.headlines": { top: items[0], items } };
};
