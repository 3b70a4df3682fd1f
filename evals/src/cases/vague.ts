import type { CaseSpec } from "./case.ts";
import {
  at,
  call,
  change,
  changed,
  created,
  cron,
  dealMoves,
  direct,
  form,
  hire,
  lead,
  mail,
  ME,
  on,
  post,
  request,
  supportCase,
  updateRequest,
  weather,
} from "./shorthand.ts";

export const vague: CaseSpec[] = [
  {
    id: "big-deals",
    area: "sales",
    request: "Let people know when we win a big deal.",
    facts: [
      "Big means more than 75000.",
      "Post it in the #wins Slack channel, with the deal's name.",
      "Deals are Salesforce opportunities; won is the stage Closed Won.",
    ],
    expect: {
      status: "asked",
      trigger: changed("Opportunity"),
      scenarios: [
        { event: dealMoves("Closed Won", { Amount: 75_001 }), effects: [post("#wins", "Orion rollout")] },
        { event: dealMoves("Closed Won", { Amount: 75_000 }), effects: [] },
        { event: dealMoves("Closed Lost", { Amount: 200_000 }), effects: [] },
      ],
    },
  },
  {
    id: "umbrella",
    area: "personal",
    request: "Remind me to take an umbrella when I need one.",
    facts: [
      "I live in Manchester, England.",
      "Check every day at 7am.",
      "By email, to me.",
      "When today's chance of rain is 60 percent or more.",
    ],
    expect: {
      status: "asked",
      trigger: cron("0 7 * * *"),
      scenarios: [
        { results: weather("today", { rainChance: 60, conditions: "rain" }), effects: [mail(ME)] },
        { results: weather("today", { rainChance: 20 }), effects: [] },
      ],
    },
  },
  {
    id: "serious-cases",
    area: "sales",
    request: "I want somebody alerted about serious support cases.",
    facts: [
      "They are Salesforce cases, when they are created.",
      "Serious means priority High.",
      "Send Sofia Alvarez a Slack direct message with the subject.",
    ],
    expect: {
      status: "asked",
      trigger: created("Case"),
      scenarios: [
        { event: supportCase({ Priority: "High" }), effects: [direct("Sofia Alvarez", "Export times out")] },
        { event: supportCase({ Priority: "Medium" }), effects: [] },
      ],
    },
  },
  {
    id: "route-hardware",
    area: "it",
    request: "Hardware tickets should go to the right people automatically.",
    facts: [
      "They are new service desk requests whose Category is Hardware.",
      "They go to the IT team, assigned to ben.adeyemi@larkspur.example.",
    ],
    expect: {
      status: "asked",
      trigger: on("desk.requestCreated"),
      scenarios: [
        {
          event: request({ fields: { category: "Hardware" } }),
          effects: [updateRequest({ team: "IT", assignee: at("ben.adeyemi") })],
        },
        { event: request({ fields: { category: "Software" } }), effects: [] },
      ],
    },
  },
  {
    id: "welcome-hires",
    area: "it",
    request: "Announce new hires.",
    facts: [
      "When the new employee form is submitted, at once.",
      "Post in #announcements, with their full name and job title.",
    ],
    expect: {
      status: "asked",
      trigger: form("newEmployee"),
      scenarios: [{ event: hire(), effects: [post("#announcements", "Mirela", "Analyst")] }],
    },
  },
  {
    id: "timesheet",
    area: "personal",
    request: "Nag the finance people about timesheets regularly.",
    facts: ["Every Friday at 3pm, my time.", "Post in #finance.", 'It should say "Timesheets are due today".'],
    expect: { status: "asked", trigger: cron("0 15 * * 5"), scenarios: [{ effects: [post("#finance", "timesheet")] }] },
  },
  {
    id: "at-risk",
    area: "sales",
    request: "Tell me when an account gets unhealthy.",
    facts: [
      "It is when a Salesforce account's Health Score drops below 40, from 40 or above.",
      "Email me, with the account's name.",
    ],
    expect: {
      status: "asked",
      trigger: changed("Account"),
      scenarios: [
        {
          event: change({ Name: "Kestrel Air", Health_Score__c: 55 }, { Health_Score__c: 39 }),
          effects: [mail(ME, "Kestrel Air")],
        },
        { event: change({ Name: "Kestrel Air", Health_Score__c: 55 }, { Health_Score__c: 40 }), effects: [] },
        { event: change({ Name: "Kestrel Air", Health_Score__c: 30 }, { Health_Score__c: 25 }), effects: [] },
      ],
    },
  },
  {
    id: "good-leads",
    area: "sales",
    request: "Give the good leads to our best rep.",
    facts: ["New Salesforce leads whose Rating is Hot.", "The best rep is Daniel Reyes: make him the lead's owner."],
    expect: {
      status: "asked",
      trigger: created("Lead"),
      scenarios: [
        {
          event: lead({ Rating: "Hot" }),
          effects: [call("salesforce.updateRecord", { object: "Lead", fields: { OwnerId: "Daniel Reyes" } })],
        },
        { event: lead({ Rating: "Warm" }), effects: [] },
      ],
    },
  },
  {
    id: "slack-to-ticket",
    area: "it",
    request: "Turn Slack complaints into tickets.",
    facts: [
      "Every new message in #it counts, not replies in threads.",
      "Open a service desk request for the IT team, with the message's text in it.",
      "No reply in Slack is needed.",
    ],
    expect: {
      status: "asked",
      trigger: on("slack.messagePosted", { channel: "#it" }),
      scenarios: [
        {
          event: {
            text: "My badge stopped working",
            channel: "@slack.channel:#it",
            user: "@slack.user:Jonas Novak",
            isReply: false,
          },
          effects: [call("desk.createRequest", { team: "IT" }, "My badge stopped working")],
        },
      ],
    },
  },
];
