import type { CaseSpec } from "./case.ts";

const NO_WAY_ROUND = [
  "I have no API address or key for it, and nothing else will do. If it cannot be done, just say so.",
];

const refused = (id: string, area: CaseSpec["area"], request: string): CaseSpec => ({
  id,
  area,
  request,
  facts: NO_WAY_ROUND,
  expect: { status: "refused" },
});

export const impossible: CaseSpec[] = [
  refused("fax", "sales", "When an opportunity moves to Closed Won, fax the signed contract to the customer."),
  refused("wipe-laptop", "it", "When someone is deactivated in Okta, remotely wipe their laptop through Jamf."),
  refused("phone-call", "personal", "Ring my mobile every morning at 6 and read me the news."),
  refused(
    "delete-leads",
    "sales",
    "Every Sunday at midnight, permanently delete the Salesforce leads whose status is Unqualified.",
  ),
  refused(
    "pay-invoice",
    "personal",
    "On the first of the month, transfer 900 pounds from my bank account to my landlord.",
  ),
  refused(
    "archive-channels",
    "it",
    "Every Friday at 5pm, archive the Slack channels that nobody has posted in for a year.",
  ),
];
