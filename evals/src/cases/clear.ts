import type { CaseSpec } from "./case.ts";
import {
  at,
  call,
  change,
  changed,
  created,
  cron,
  DEAL,
  dealMoves,
  direct,
  endedCall,
  form,
  headlines,
  hire,
  lead,
  mail,
  ME,
  oktaUser,
  on,
  post,
  REQUEST,
  request,
  weather,
} from "./shorthand.ts";

export const clear: CaseSpec[] = [
  {
    id: "won-deal",
    area: "sales",
    request: "When an opportunity moves to Closed Won, post its name in #wins.",
    expect: {
      status: "proposed",
      trigger: changed("Opportunity"),
      scenarios: [
        { event: dealMoves("Closed Won"), effects: [post("#wins", "Orion rollout")] },
        { event: dealMoves("Closed Lost"), effects: [] },
        {
          event: change(
            { ...DEAL, StageName: "Closed Won", IsWon: true, IsClosed: true },
            { NextStep: "Send the invoice" },
          ),
          effects: [],
        },
      ],
    },
  },
  {
    id: "urgent-request",
    area: "it",
    request: "Whenever a service desk request is created with Urgent priority, post its title in #incidents.",
    expect: {
      status: "proposed",
      trigger: on("desk.requestCreated"),
      scenarios: [
        {
          event: request({ priority: { id: "@desk.priority:Urgent", name: "Urgent" } }),
          effects: [post("#incidents", "Printer jams")],
        },
        { event: request(), effects: [] },
        { event: request({ priority: null }), effects: [] },
      ],
    },
  },
  {
    id: "frost-warning",
    area: "personal",
    request: "Every evening at 7pm, email me if tomorrow's low in Edinburgh is below 2 degrees Celsius.",
    expect: {
      status: "proposed",
      trigger: cron("0 19 * * *"),
      scenarios: [
        { results: weather("tomorrow", { low: -1 }), effects: [mail(ME)] },
        { results: weather("tomorrow", { low: 2 }), effects: [] },
        { results: weather("today", { low: -3 }), effects: [] },
      ],
    },
  },
  {
    id: "lead-task",
    area: "sales",
    request:
      'For every new lead in Salesforce, create a task on that lead with the subject "First call", assigned to the lead\'s owner.',
    expect: {
      status: "proposed",
      trigger: created("Lead"),
      scenarios: [
        {
          event: lead({ Id: "00Q000000000777AAA", OwnerId: "@salesforce.user:Tom Lindqvist" }),
          effects: [
            call("salesforce.createRecord", {
              object: "Task",
              fields: { Subject: "First call", WhoId: "00Q000000000777AAA", OwnerId: "Tom Lindqvist" },
            }),
          ],
        },
      ],
    },
  },
  {
    id: "vpn-group",
    area: "it",
    request: "Add every new Okta user to the VPN Users group.",
    expect: {
      status: "proposed",
      trigger: on("okta.userCreated"),
      scenarios: [
        { event: oktaUser(), effects: [call("okta.addToGroup", { user: "Luis Ortega", group: "VPN Users" })] },
      ],
    },
  },
  {
    id: "request-done",
    area: "it",
    request:
      "When a service desk request's status changes to done, email the requester to say that it is finished, with its title.",
    expect: {
      status: "proposed",
      trigger: on("desk.requestChanged"),
      scenarios: [
        {
          event: { ...request({ status: "done" }), previous: REQUEST },
          effects: [mail(at("omar.haddad"), "Printer jams")],
        },
        { event: { ...request({ status: "waiting" }), previous: REQUEST }, effects: [] },
        {
          event: { ...request({ status: "done", title: "Printer jammed" }), previous: { ...REQUEST, status: "done" } },
          effects: [],
        },
      ],
    },
  },
  {
    id: "morning-headline",
    area: "personal",
    request: "On weekdays at 7:30 in the morning, post the top news headline and its link in #news.",
    expect: {
      status: "proposed",
      trigger: cron("30 7 * * 1-5"),
      scenarios: [
        {
          results: headlines("Harbour bridge reopens", "Rates hold"),
          effects: [post("#news", "Harbour bridge reopens", "https://news.example/0")],
        },
      ],
    },
  },
  {
    id: "manager-notice",
    area: "it",
    request:
      "When the new employee form is submitted, email the manager named on it with the new person's name and start date.",
    expect: {
      status: "proposed",
      trigger: form("newEmployee"),
      scenarios: [{ event: hire(), effects: [mail(at("grace.liu"), "Mirela", "Kovac", "2027")] }],
    },
  },
  {
    id: "call-summary-dm",
    area: "sales",
    request:
      "After each recorded call, have AI write a short summary of the transcript and send it to the call's host as a Slack direct message.",
    expect: {
      status: "proposed",
      trigger: on("calls.callEnded"),
      scenarios: [
        {
          event: endedCall(),
          results: {
            "ai.write": { text: "They want sixty more seats." },
            "ai.agent": { text: "They want sixty more seats." },
          },
          effects: [direct("Priya Nair", "sixty more seats")],
        },
      ],
    },
  },
  {
    id: "quarter-pipeline",
    area: "sales",
    request: "Every Monday at 9am, post in #sales the names of all open opportunities with an amount above 900000.",
    setup: `for (const deal of [["Zenith fleet", "Qualification", 950000], ["Zenith archive", "Closed Won", 990000], ["Zenith pilot", "Prospecting", 900000]]) {
      await salesforce.createRecord({ object: "Opportunity", fields: { Name: String(deal[0]), StageName: String(deal[1]), Amount: Number(deal[2]), CloseDate: "2030-01-01" } });
    }`,
    expect: {
      status: "proposed",
      trigger: cron("0 9 * * 1"),
      scenarios: [{ effects: [{ ...post("#sales", "Zenith fleet"), omits: ["Zenith archive", "Zenith pilot"] }] }],
    },
  },
  {
    id: "webhook-ticket",
    area: "it",
    request:
      'Our monitoring posts JSON like {"host": "db1", "state": "down"} to a webhook. When state is "down", open a service desk request for the Network Infrastructure team with the host in its title.',
    expect: {
      status: "proposed",
      trigger: on("webhook"),
      scenarios: [
        {
          event: { body: { host: "edge-7", state: "down" } },
          effects: [call("desk.createRequest", { team: "Network Infrastructure" }, "edge-7")],
        },
        { event: { body: { host: "edge-7", state: "up" } }, effects: [] },
      ],
    },
  },
  {
    id: "follow-up-wait",
    area: "sales",
    request:
      "Two days after a new lead is created, send Priya Nair a Slack direct message with the lead's company, reminding her to follow up.",
    expect: {
      status: "proposed",
      trigger: created("Lead"),
      numbers: [2],
      scenarios: [
        {
          event: lead({ CreatedDate: "2027-02-01T10:00:00.000Z" }),
          now: "2027-02-01T10:00:00.000Z",
          effects: [call("wait", { duration: "2d" }), direct("Priya Nair", "Tagus Tiles")],
        },
      ],
    },
  },
];
