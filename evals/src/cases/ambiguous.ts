import type { CaseSpec } from "./case.ts";
import {
  call,
  changed,
  created,
  cron,
  dealMoves,
  direct,
  form,
  hire,
  lead,
  on,
  post,
  request,
  updateRequest,
} from "./shorthand.ts";

export const ambiguous: CaseSpec[] = [
  {
    id: "network-team",
    area: "it",
    request: "Assign new service desk requests whose Category is Network to the network team.",
    facts: ["The team is Network Support."],
    expect: {
      status: "asked",
      trigger: on("desk.requestCreated"),
      scenarios: [
        { event: request({ fields: { category: "Network" } }), effects: [updateRequest({ team: "Network Support" })] },
        { event: request({ fields: { category: "Access" } }), effects: [] },
      ],
    },
  },
  {
    id: "which-sam",
    area: "sales",
    request: "When an opportunity moves to Closed Won, send Sam a Slack direct message with its name.",
    facts: ["Sam is Sam Carter, in sales operations."],
    expect: {
      status: "asked",
      trigger: changed("Opportunity"),
      scenarios: [
        { event: dealMoves("Closed Won"), effects: [direct("Sam Carter", "Orion rollout")] },
        { event: dealMoves("Qualification"), effects: [] },
      ],
    },
  },
  {
    id: "network-channel",
    area: "it",
    request: 'On the first of every month at 10am, post "Check the firmware versions" in the network channel.',
    facts: ["The channel is #network-infrastructure."],
    expect: {
      status: "asked",
      trigger: cron("0 10 1 * *"),
      scenarios: [{ effects: [post("#network-infrastructure", "Check the firmware versions")] }],
    },
  },
  {
    id: "which-licence",
    area: "it",
    request:
      "When the new employee form is submitted, create their Microsoft account in the US and give it a Microsoft 365 licence.",
    facts: ["The licence is Microsoft 365 E5."],
    expect: {
      status: "asked",
      trigger: form("newEmployee"),
      scenarios: [
        {
          event: hire(),
          effects: [
            call("microsoft365.createUser", { firstName: "Mirela" }),
            call("microsoft365.assignLicense", { license: "Microsoft 365 E5" }),
          ],
        },
      ],
    },
  },
  {
    id: "no-such-channel",
    area: "sales",
    request: "Post the company of every new lead in #inbound-leads.",
    facts: ["If there is no #inbound-leads, use #sales."],
    expect: {
      status: "asked",
      trigger: created("Lead"),
      scenarios: [{ event: lead(), effects: [post("#sales", "Tagus Tiles")] }],
    },
  },
  {
    id: "sam-owns",
    area: "sales",
    request: "Make Sam the owner of every new lead that comes from a Partner Referral.",
    facts: ["Sam is Sam Patel."],
    expect: {
      status: "asked",
      trigger: created("Lead"),
      scenarios: [
        {
          event: lead({ LeadSource: "Partner Referral" }),
          effects: [call("salesforce.updateRecord", { fields: { OwnerId: "Sam Patel" } })],
        },
        { event: lead({ LeadSource: "Web" }), effects: [] },
      ],
    },
  },
];
