import type { CaseSpec } from "./case.ts";
import {
  at,
  call,
  changed,
  created,
  cron,
  dealMoves,
  form,
  hire,
  lead,
  mail,
  ME,
  on,
  post,
  request,
  supportCase,
  weather,
} from "./shorthand.ts";

export const corrected: CaseSpec[] = [
  {
    id: "standup-day",
    area: "personal",
    request: 'Every Tuesday at 9:15am post "Stand-up in 15 minutes" in #engineering.',
    correction: "Actually, Mondays.",
    expect: {
      status: "proposed",
      trigger: cron("15 9 * * 1"),
      scenarios: [{ effects: [post("#engineering", "Stand-up in 15 minutes")] }],
    },
  },
  {
    id: "threshold-raised",
    area: "sales",
    request:
      "When an opportunity worth more than 20000 moves to Closed Lost, email maya.okafor@larkspur.example its name.",
    correction: "Sorry, make that 60000.",
    expect: {
      status: "proposed",
      trigger: changed("Opportunity"),
      scenarios: [
        { event: dealMoves("Closed Lost", { Amount: 61_000 }), effects: [mail(at("maya.okafor"), "Orion rollout")] },
        { event: dealMoves("Closed Lost", { Amount: 40_000 }), effects: [] },
      ],
    },
  },
  {
    id: "other-channel",
    area: "sales",
    request: "Post the company of each new lead from the Web source in #sales.",
    correction: "No wait, it should go to #marketing instead.",
    expect: {
      status: "proposed",
      trigger: created("Lead"),
      scenarios: [
        { event: lead({ LeadSource: "Web" }), effects: [post("#marketing", "Tagus Tiles")] },
        { event: lead({ LeadSource: "Event" }), effects: [] },
      ],
    },
  },
  {
    id: "added-exception",
    area: "it",
    request: "When the new employee form is submitted, create their Okta account.",
    correction: "One more thing: skip anyone in the Support department, they get theirs elsewhere.",
    expect: {
      status: "proposed",
      trigger: form("newEmployee"),
      scenarios: [
        {
          event: hire(),
          effects: [call("okta.createUser", { email: at("mirela.kovac"), firstName: "Mirela", lastName: "Kovac" })],
        },
        { event: hire({ department: "Support" }), effects: [] },
      ],
    },
  },
  {
    id: "email-not-slack",
    area: "it",
    request: "When a service desk request is created for the London office, post its title in #it.",
    correction: "Hmm, not Slack. Email noah.fischer@larkspur.example instead.",
    expect: {
      status: "proposed",
      trigger: on("desk.requestCreated"),
      scenarios: [
        { event: request({ fields: { office: "London" } }), effects: [mail(at("noah.fischer"), "Printer jams")] },
        { event: request({ fields: { office: "Austin" } }), effects: [] },
      ],
    },
  },
  {
    id: "other-zone",
    area: "personal",
    request: "Every day at 6am, email me if today's high in Austin is above 35 degrees Celsius.",
    correction: "That's 6am Chicago time, by the way.",
    expect: {
      status: "proposed",
      trigger: cron("0 6 * * *", "America/Chicago"),
      scenarios: [
        { results: weather("today", { high: 38 }), effects: [mail(ME)] },
        { results: weather("today", { high: 35 }), effects: [] },
      ],
    },
  },
  {
    id: "dropped-action",
    area: "sales",
    request:
      "When a Salesforce case is created from Phone, post its subject in #support and email it to sofia.alvarez@larkspur.example.",
    correction: "Drop the email, Slack is enough.",
    expect: {
      status: "proposed",
      trigger: created("Case"),
      scenarios: [
        { event: supportCase({ Origin: "Phone" }), effects: [post("#support", "Export times out")] },
        { event: supportCase({ Origin: "Web" }), effects: [] },
      ],
    },
  },
];
