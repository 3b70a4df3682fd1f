import { CUSTOMERS } from "../customers.ts";

/** A field, in the words of Salesforce's `describe`. */
export type Field = {
  name: string;
  label: string;
  type: string;
  length: number;
  custom: boolean;
  nillable: boolean;
  createable: boolean;
  updateable: boolean;
  filterable: boolean;
  sortable: boolean;
  calculated: boolean;
  defaultedOnCreate: boolean;
  defaultValue: string | boolean | null;
  externalId: boolean;
  idLookup: boolean;
  restrictedPicklist: boolean;
  picklistValues: { value: string; label: string; active: boolean }[];
  referenceTo: string[];
  relationshipName: string | null;
};

/** Its id is its API name. */
/** `assignTo` is the owner that the active assignment rule gives, if there is one. */
export type SObject = { id: string; label: string; keyPrefix: string; fields: Field[]; assignTo?: string };

const LENGTHS: Record<string, number> = {
  string: 255,
  email: 80,
  phone: 40,
  url: 255,
  textarea: 32_000,
  id: 18,
  reference: 18,
};
const REQUIRED = { nillable: false };
const SYSTEM = { nillable: false, createable: false, updateable: false, defaultedOnCreate: true };
const EXTERNAL_ID = { externalId: true, idLookup: true };

export function field(name: string, type = "string", more: Partial<Field> = {}): Field {
  const searchable = type !== "textarea";
  return {
    name,
    label: name
      .replace(/__c$/, "")
      .replaceAll("_", " ")
      .replaceAll(/([a-z])([A-Z])/g, "$1 $2")
      .replace(/\bId$/, "ID"),
    type,
    length: LENGTHS[type] ?? 0,
    custom: name.endsWith("__c"),
    nillable: type !== "boolean",
    createable: true,
    updateable: true,
    filterable: searchable,
    sortable: searchable && type !== "multipicklist",
    calculated: false,
    defaultedOnCreate: type === "boolean",
    defaultValue: type === "boolean" ? false : null,
    externalId: false,
    idLookup: false,
    restrictedPicklist: false,
    picklistValues: [],
    referenceTo: [],
    relationshipName: null,
    ...more,
  };
}

/** Custom picklists are restricted, as they are by default in Salesforce. */
function picklist(name: string, values: string, more: Partial<Field> = {}): Field {
  const picklistValues = values.split(", ").map((value) => ({ value, label: value, active: true }));
  const defaultedOnCreate = more.defaultValue !== undefined;
  return field(name, "picklist", {
    picklistValues,
    restrictedPicklist: name.endsWith("__c"),
    defaultedOnCreate,
    ...more,
  });
}

function reference(name: string, referenceTo: string[], more: Partial<Field> = {}): Field {
  return field(name, "reference", {
    referenceTo,
    relationshipName: name.replace(/Id$/, "").replace(/__c$/, "__r"),
    ...more,
  });
}

export function sobject(name: string, keyPrefix: string, fields: Field[]): SObject {
  const owner = name === "User" ? [] : [reference("OwnerId", ["User"], { ...REQUIRED, defaultedOnCreate: true })];
  return {
    id: name,
    label: name.replace(/__c$/, ""),
    keyPrefix,
    fields: [
      field("Id", "id", { ...SYSTEM, idLookup: true }),
      ...fields,
      ...owner,
      ...["CreatedById", "LastModifiedById"].map((by) => reference(by, ["User"], SYSTEM)),
      ...["CreatedDate", "LastModifiedDate", "SystemModstamp"].map((stamp) => field(stamp, "datetime", SYSTEM)),
    ],
  };
}

export const OPEN_STAGES = [
  "Prospecting",
  "Qualification",
  "Needs Analysis",
  "Proposal/Price Quote",
  "Negotiation/Review",
];
export const LEAD_SOURCES = ["Web", "Phone Inquiry", "Partner Referral", "Event", "Other"];

const account = reference("AccountId", ["Account"]);
const description = field("Description", "textarea");
const source = picklist("LeadSource", LEAD_SOURCES.join(", "));
const industry = picklist(
  "Industry",
  [...new Set(CUSTOMERS.map((customer) => customer.industry))].toSorted().join(", "),
);
const person = [
  field("FirstName"),
  field("LastName", "string", REQUIRED),
  field("Name", "string", SYSTEM),
  field("Email", "email", { idLookup: true }),
  field("Phone", "phone"),
  field("Title"),
];

export const OBJECTS: SObject[] = [
  sobject("User", "005", [
    ...person,
    field("Username", "string", REQUIRED),
    field("Department"),
    field("IsActive", "boolean"),
  ]),
  sobject("Account", "001", [
    field("Name", "string", REQUIRED),
    picklist("Type", "Prospect, Customer, Partner"),
    industry,
    field("Website", "url"),
    field("BillingCity"),
    field("AnnualRevenue", "currency"),
    field("NumberOfEmployees", "int"),
    field("AccountNumber"),
    description,
    picklist("Tier__c", "Strategic, Enterprise, Growth, Starter"),
    field("Health_Score__c", "double"),
    field("ERP_Id__c", "string", EXTERNAL_ID),
  ]),
  sobject("Contact", "003", [...person, account, source, description]),
  sobject("Lead", "00Q", [
    ...person,
    field("Company", "string", REQUIRED),
    picklist("Status", "New, Contacted, Qualified, Unqualified", { ...REQUIRED, defaultValue: "New" }),
    picklist("Rating", "Hot, Warm, Cold"),
    source,
    industry,
    field("Country"),
    field("NumberOfEmployees", "int"),
    description,
    field("Score__c", "double"),
  ]),
  sobject("Opportunity", "006", [
    field("Name", "string", REQUIRED),
    account,
    picklist("StageName", [...OPEN_STAGES, "Closed Won", "Closed Lost"].join(", "), { ...REQUIRED, label: "Stage" }),
    field("Amount", "currency"),
    field("Probability", "percent", { defaultedOnCreate: true }),
    field("ExpectedRevenue", "currency", { createable: false, updateable: false }),
    field("CloseDate", "date", REQUIRED),
    picklist("Type", "New Business, Expansion, Renewal"),
    field("NextStep"),
    source,
    description,
    field("IsClosed", "boolean", { ...SYSTEM, label: "Closed" }),
    field("IsWon", "boolean", { ...SYSTEM, label: "Won" }),
    field("Discount__c", "percent"),
    picklist("Region__c", "Americas, EMEA, APAC"),
    picklist("Approval_Status__c", "Pending, Approved, Rejected"),
    picklist("Products__c", "Platform, Analytics, Support Plan, Training", { type: "multipicklist" }),
    field("Last_Call_Summary__c", "textarea"),
  ]),
  sobject("Case", "500", [
    field("CaseNumber", "string", { ...SYSTEM, idLookup: true }),
    field("Subject"),
    account,
    reference("ContactId", ["Contact"]),
    picklist("Status", "New, Working, Escalated, Closed", { defaultValue: "New" }),
    picklist("Priority", "High, Medium, Low", { defaultValue: "Medium" }),
    picklist("Origin", "Email, Phone, Web"),
    description,
    field("IsClosed", "boolean", { ...SYSTEM, label: "Closed" }),
    picklist("Product__c", "Platform, Analytics"),
  ]),
  sobject("Task", "00T", [
    field("Subject"),
    picklist("Status", "Not Started, In Progress, Completed", { ...REQUIRED, defaultValue: "Not Started" }),
    picklist("Priority", "High, Normal, Low", { ...REQUIRED, defaultValue: "Normal" }),
    field("ActivityDate", "date", { label: "Due Date" }),
    reference("WhoId", ["Contact", "Lead"], { label: "Name ID" }),
    reference("WhatId", ["Account", "Case", "Opportunity"], { label: "Related To ID" }),
    description,
  ]),
  sobject("Subscription__c", "a01", [
    field("Name", "string", REQUIRED),
    reference("Account__c", ["Account"], REQUIRED),
    picklist("Plan__c", "Team, Business, Enterprise"),
    field("Seats__c", "double"),
    field("Renewal_Date__c", "date"),
    field("Auto_Renew__c", "boolean"),
    field("Billing_Id__c", "string", EXTERNAL_ID),
  ]),
];
