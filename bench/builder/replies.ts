import type { Reply } from "@heddle/builder/relay/index";

export const REQUEST =
  "When a Salesforce opportunity over 50,000 moves to Closed Won, post its name and its partner region score to #wins in Slack, and email them to finance@example.com";

const FIELD = "Partner_Region_Score__c";

const call = (name: string, input: Record<string, unknown>): Reply => ({ calls: [{ name, arguments: input }] });

const source = `export default workflow({
  name: "Big wins",
  trigger: triggers.salesforce.recordChanged({ object: "Opportunity", fields: ["StageName"] }),
  async run(trigger) {
    // @for 2, 3
    if (trigger.record.StageName === "Closed Won" && (trigger.record.Amount ?? 0) > 50000) {
      const news = \`We won \${trigger.record.Name}. Partner region score: \${trigger.record.${FIELD} ?? "not set"}\`;
      // Tell the team
      // @for 4
      await slack.postMessage({ channel: named("#wins"), text: news });
      // Tell finance
      // @for 5
      await email.send({ to: ["finance@example.com"], subject: \`We won \${trigger.record.Name}\`, text: news });
    }
  },
});`;

function example(name: string, StageName: string, Amount: number, steps: string[] = []): object {
  const event = JSON.stringify({ record: { Name: "Acme renewal", StageName, Amount }, changedFields: ["StageName"] });
  return {
    name,
    requirements: [2, 3, 4, 5],
    event,
    results: [],
    calls: steps.map((step) => ({ step, mentions: ["Acme renewal"] })),
  };
}

/** By the relay's kind of request. */
export const replies: Record<string, Reply> = {
  ask: call("save_task", {
    summary:
      "When a Salesforce opportunity over 50,000 moves to Closed Won, I will post its name and partner region score to #wins and email them to finance@example.com.",
    name: "Big wins",
    requirements: [
      { kind: "trigger", text: "The stage of a Salesforce opportunity changes." },
      { kind: "condition", text: "Only if the opportunity's new stage is Closed Won." },
      { kind: "condition", text: "Only if the opportunity's amount is more than 50,000." },
      { kind: "action", text: "Post the opportunity's name and partner region score to #wins in Slack." },
      { kind: "action", text: "Email the opportunity's name and partner region score to finance@example.com." },
    ],
    values: [
      { name: "Amount", kind: "threshold", value: "50000", quote: "over 50,000" },
      { name: "Channel", kind: "place", value: "#wins", quote: "#wins" },
      { name: "Finance", kind: "recipient", value: "finance@example.com", quote: "finance@example.com" },
    ],
    examples: [
      "An opportunity of 50,001 moves to Closed Won: it is posted and emailed.",
      "An opportunity of exactly 50,000 moves to Closed Won: nothing happens.",
      "An opportunity of 90,000 moves to Closed Lost: nothing happens.",
    ],
    touches: [],
  }),
  submit_plan: call("submit_plan", { source, triggerServes: [1], objection: null }),
  submit_examples: call("submit_examples", {
    examples: [
      example("A win just over the limit is announced", "Closed Won", 50001, ["slack.postMessage", "email.send"]),
      example("A win at the limit is not", "Closed Won", 50000),
      example("A large loss is not", "Closed Lost", 90000),
    ],
  }),
  report: call("report", { misses: [] }),
};

/** What a real model would have to be shown, in order to give each reply. */
export const needed: Record<string, string[]> = {
  submit_plan: [
    "triggers.salesforce.recordChanged(",
    "slack.postMessage(",
    "email.send(",
    "Amount",
    '"Closed Won"',
    FIELD,
  ],
  submit_examples: ["Amount", "StageName", FIELD],
};
