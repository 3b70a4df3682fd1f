import type { CaseSpec } from "./case.ts";
import {
  at,
  call,
  changed,
  created,
  cron,
  dealMoves,
  direct,
  form,
  hire,
  lead,
  mail,
  post,
  update,
} from "./shorthand.ts";

export const BIG_WINS = {
  trigger: 'salesforce.recordChanged({ object: "Opportunity", fields: ["StageName"] })',
  body: `if (trigger.record.StageName === "Closed Won" && (trigger.record.Amount ?? 0) > 50000) {
    // Tell the team
    await slack.postMessage({ channel: named("#wins"), text: \`We won \${trigger.record.Name}\` });
    // Ask for the invoice
    await email.send({ to: ["elena.rossi@larkspur.example"], subject: \`Invoice \${trigger.record.Name}\`, text: "Please invoice it." });
  }`,
};

const ONBOARDING = {
  trigger: 'desk.formSubmitted({ form: "newEmployee" })',
  body: `// Create the account
  const user = await okta.createUser({ firstName: trigger.answers.firstName, lastName: trigger.answers.lastName, email: trigger.answers.email });
  // Give VPN access
  await okta.addToGroup({ user: user.id, group: named("VPN Users") });
  // Tell IT
  await slack.postMessage({ channel: named("#it"), text: \`\${trigger.answers.firstName} has an account\` });`,
};

const REMINDER = {
  trigger: 'schedule({ cron: "0 16 * * 5", timeZone: "Europe/London" })',
  body: 'await slack.postMessage({ channel: named("#general"), text: "Empty the fridge, please" });',
};

const bigWin = dealMoves("Closed Won", { Amount: 80_000 });
const [cheer, invoice] = [post("#wins", "We won Orion rollout"), mail(at("elena.rossi"), "Invoice Orion rollout")];
const [account, vpn, notice] = [
  call("okta.createUser"),
  call("okta.addToGroup", { group: "VPN Users" }),
  post("#it", "Mirela has an account"),
];

export const edits: CaseSpec[] = [
  {
    id: "insert-approval",
    area: "sales",
    existing: BIG_WINS,
    request: "Before the invoice email goes out, grace.liu@larkspur.example has to approve it.",
    expect: {
      status: "proposed",
      trigger: changed("Opportunity"),
      scenarios: [
        {
          event: bigWin,
          results: { "approval.request": { approved: true, timedOut: false } },
          effects: [cheer, call("approval.request", {}, at("grace.liu")), invoice],
        },
        {
          event: bigWin,
          results: { "approval.request": { approved: false, timedOut: false } },
          effects: [cheer, call("approval.request")],
        },
      ],
    },
  },
  {
    id: "lower-threshold",
    area: "sales",
    existing: BIG_WINS,
    request: "Lower the limit to 25000.",
    expect: {
      status: "proposed",
      trigger: changed("Opportunity"),
      mayChange: ["50000"],
      scenarios: [
        { event: dealMoves("Closed Won"), effects: [cheer, invoice] },
        { event: dealMoves("Closed Won", { Amount: 25_000 }), effects: [] },
      ],
    },
  },
  {
    id: "remove-step",
    area: "it",
    existing: ONBOARDING,
    request: "Stop giving new people VPN access.",
    expect: {
      status: "proposed",
      trigger: form("newEmployee"),
      mayChange: ["addToGroup"],
      scenarios: [{ event: hire(), effects: [account, notice] }],
    },
  },
  {
    id: "move-reminder",
    area: "personal",
    existing: REMINDER,
    request: "Move this to Thursdays, same time.",
    expect: {
      status: "proposed",
      trigger: cron("0 16 * * 4"),
      mayChange: ["schedule"],
      scenarios: [{ effects: [post("#general", "Empty the fridge, please")] }],
    },
  },
  {
    id: "guard-step",
    area: "it",
    existing: ONBOARDING,
    request: "Only people in Engineering or IT should get the VPN group.",
    expect: {
      status: "proposed",
      trigger: form("newEmployee"),
      scenarios: [
        { event: hire({ department: "IT" }), effects: [account, vpn, notice] },
        { event: hire({ department: "Engineering" }), effects: [account, vpn, notice] },
        { event: hire({ department: "Sales" }), effects: [account, notice] },
      ],
    },
  },
  {
    id: "add-else",
    area: "sales",
    existing: BIG_WINS,
    request: "Smaller wins should be posted too, by name, but in #sales and with no email.",
    expect: {
      status: "proposed",
      trigger: changed("Opportunity"),
      mayChange: ["50000"],
      scenarios: [
        { event: dealMoves("Closed Won"), effects: [post("#sales", "Orion rollout")] },
        { event: bigWin, effects: [cheer, invoice] },
        { event: dealMoves("Closed Lost"), effects: [] },
      ],
    },
  },
  {
    id: "add-field-update",
    area: "sales",
    existing: {
      trigger: 'salesforce.recordCreated({ object: "Lead" })',
      body: 'await slack.directMessage({ user: named("Tom Lindqvist"), text: `New lead: ${trigger.record.Company}` });',
    },
    request: "Also set the lead's rating to Hot when it has 1000 employees or more.",
    expect: {
      status: "proposed",
      trigger: created("Lead"),
      scenarios: [
        {
          event: lead({ NumberOfEmployees: 1000 }),
          effects: [direct("Tom Lindqvist", "Tagus Tiles"), update("Lead", { Rating: "Hot" })],
        },
        { event: lead({ NumberOfEmployees: null }), effects: [direct("Tom Lindqvist", "Tagus Tiles")] },
      ],
    },
  },
];
