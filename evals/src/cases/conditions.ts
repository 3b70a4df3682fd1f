import type { CaseSpec } from "./case.ts";
import {
  ACME,
  at,
  call,
  CEDAR,
  changed,
  created,
  cron,
  dealMoves,
  direct,
  endedCall,
  form,
  hire,
  lead,
  mail,
  ME,
  named,
  oktaUser,
  on,
  post,
  request,
  supportCase,
  update,
  updateRequest,
  weather,
} from "./shorthand.ts";

const RISKY = { Amount: 100_000, Discount__c: 21, Region__c: "EMEA", Type: "New Business" };
const QUOTE = "Proposal/Price Quote";
const OUTAGE = { category: "Network", office: "Austin", peopleAffected: 11 };

export const conditions: CaseSpec[] = [
  {
    id: "discount-review",
    area: "sales",
    request:
      "When an opportunity moves to Proposal/Price Quote, post its name in #deal-desk, but only if the discount is over 20 percent, the amount is at least 100000, the region is EMEA or APAC, and it isn't a renewal.",
    expect: {
      status: "proposed",
      trigger: changed("Opportunity"),
      scenarios: [
        { event: dealMoves(QUOTE, RISKY), effects: [post("#deal-desk", "Orion rollout")] },
        {
          event: dealMoves(QUOTE, { ...RISKY, Region__c: "APAC", Type: null }),
          effects: [post("#deal-desk", "Orion rollout")],
        },
        ...[
          { Discount__c: 20 },
          { Amount: 99_999 },
          { Region__c: "Americas" },
          { Type: "Renewal" },
          { Discount__c: null },
        ].map((miss) => ({ event: dealMoves(QUOTE, { ...RISKY, ...miss }), effects: [] })),
      ],
    },
  },
  {
    id: "lead-bands",
    area: "sales",
    request:
      "Rate each new lead by its number of employees: Hot from 500 up, Warm from 50 to 499, Cold below 50. Leave it alone if the number is empty.",
    expect: {
      status: "proposed",
      trigger: created("Lead"),
      scenarios: [
        { event: lead({ NumberOfEmployees: 500 }), effects: [update("Lead", { Rating: "Hot" })] },
        { event: lead({ NumberOfEmployees: 50 }), effects: [update("Lead", { Rating: "Warm" })] },
        { event: lead({ NumberOfEmployees: 0 }), effects: [update("Lead", { Rating: "Cold" })] },
        { event: lead({ NumberOfEmployees: null }), effects: [] },
      ],
    },
  },
  {
    id: "outage-escalation",
    area: "it",
    request:
      "For new service desk requests in the Network category: if more than 10 people are affected and the office isn't Remote, set the priority to Urgent and post the title in #incidents. Otherwise give the request to the Network Support team.",
    expect: {
      status: "proposed",
      trigger: on("desk.requestCreated"),
      scenarios: [
        {
          event: request({ fields: OUTAGE }),
          effects: [updateRequest({ priority: "Urgent" }), post("#incidents", "Printer jams")],
        },
        {
          event: request({ fields: { ...OUTAGE, peopleAffected: 10 } }),
          effects: [updateRequest({ team: "Network Support" })],
        },
        {
          event: request({ fields: { ...OUTAGE, office: "Remote" } }),
          effects: [updateRequest({ team: "Network Support" })],
        },
        { event: request({ fields: { ...OUTAGE, category: "Hardware" } }), effects: [] },
      ],
    },
  },
  {
    id: "strategic-cases",
    area: "sales",
    request:
      "When a High priority case is created for an account whose tier is Strategic, direct message Maya Okafor in Slack with the account's name. For High priority cases of any other account, post the subject in #support.",
    setup: `await salesforce.updateRecord({ object: "Account", id: "${ACME}", fields: { Tier__c: "Strategic" } });
      await salesforce.updateRecord({ object: "Account", id: "${CEDAR}", fields: { Tier__c: "Growth" } });`,
    expect: {
      status: "proposed",
      trigger: created("Case"),
      scenarios: [
        { event: supportCase({ Priority: "High" }), effects: [direct("Maya Okafor", "Acme Corporation")] },
        {
          event: supportCase({ Priority: "High", AccountId: CEDAR, Account: { Name: "Cedar Health" } }),
          effects: [post("#support", "Export times out")],
        },
        { event: supportCase({ Priority: "Low" }), effects: [] },
      ],
    },
  },
  {
    id: "after-hours",
    area: "it",
    request:
      "When an Urgent service desk request is created on a Saturday or Sunday, London time, email its title to fatima.khan@larkspur.example. On other days, post it in #it instead. Ignore other priorities.",
    expect: {
      status: "proposed",
      trigger: on("desk.requestCreated"),
      scenarios: [
        ...[
          ["2027-07-02T23:30:00.000Z", mail(at("fatima.khan"), "Printer jams")] as const,
          ["2027-07-04T23:30:00.000Z", post("#it", "Printer jams")] as const,
        ].map(([now, effect]) => ({
          now,
          event: request({ createdAt: now, priority: named("priority", "Urgent") }),
          effects: [effect],
        })),
        { now: "2027-07-03T12:00:00.000Z", event: request({ createdAt: "2027-07-03T12:00:00.000Z" }), effects: [] },
      ],
    },
  },
  {
    id: "groups-by-role",
    area: "it",
    request:
      'For new Okta users: if their title contains "contractor", in any case, add them only to Contractors. Otherwise add them to VPN Users, and also to Salesforce Users if their department is Sales or Support.',
    expect: {
      status: "proposed",
      trigger: on("okta.userCreated"),
      scenarios: [
        {
          event: oktaUser({ title: "Sales CONTRACTOR", department: "Sales" }),
          effects: [call("okta.addToGroup", { group: "Contractors" })],
        },
        {
          event: oktaUser({ title: "Agent", department: "Support" }),
          effects: [
            call("okta.addToGroup", { group: "VPN Users" }),
            call("okta.addToGroup", { group: "Salesforce Users" }),
          ],
        },
        {
          event: oktaUser({ title: null, department: "Finance" }),
          effects: [call("okta.addToGroup", { group: "VPN Users" })],
        },
      ],
    },
  },
  {
    id: "cycling-day",
    area: "personal",
    request:
      "On weekdays at 7am, email me that it's a day for cycling if today in Bristol the high is between 12 and 25 degrees Celsius inclusive and the chance of rain is under 30 percent.",
    expect: {
      status: "proposed",
      trigger: cron("0 7 * * 1-5"),
      scenarios: [
        ...[12, 25].map((high) => ({ results: weather("today", { high, rainChance: 29 }), effects: [mail(ME)] })),
        ...[{ high: 11 }, { high: 26 }, { rainChance: 30 }].map((miss) => ({
          results: weather("today", miss),
          effects: [],
        })),
      ],
    },
  },
  {
    id: "competitor-calls",
    area: "sales",
    request:
      'When a call longer than 20 minutes ends and its transcript mentions "Globex" or "Initech", in any case, post the call\'s title in #deal-desk, unless the host is maya.okafor@larkspur.example.',
    expect: {
      status: "proposed",
      trigger: on("calls.callEnded"),
      numbers: [1200],
      scenarios: [
        {
          event: endedCall({ transcript: "We also looked at INITECH." }),
          effects: [post("#deal-desk", "Renewal check-in")],
        },
        { event: endedCall({ transcript: "Globex is cheaper.", durationSeconds: 1200 }), effects: [] },
        {
          event: endedCall({
            transcript: "Globex is cheaper.",
            host: { name: "Maya Okafor", email: at("maya.okafor") },
          }),
          effects: [],
        },
        { event: endedCall(), effects: [] },
      ],
    },
  },
  {
    id: "laptop-or-ticket",
    area: "it",
    request:
      "When the new employee form is submitted for Engineering, check out an available asset from the Laptops category to them. If there is none, post their name in #it instead. Do nothing for other departments.",
    expect: {
      status: "proposed",
      trigger: form("newEmployee"),
      scenarios: [
        {
          event: hire({ department: "Engineering" }),
          effects: [
            call("snipeIt.checkOut", { email: at("mirela.kovac") }),
            { ...call("snipeIt.createUser"), optional: true },
          ],
        },
        {
          event: hire({ department: "Engineering" }),
          results: { "snipeIt.findAvailableAsset": null },
          effects: [post("#it", "Mirela"), { ...call("snipeIt.createUser"), optional: true }],
        },
        { event: hire(), effects: [] },
      ],
    },
  },
];
