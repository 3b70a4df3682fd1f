import { call, planOf, type Scripts } from "./chat.ts";

/** One request, with the replies of well-behaved models. Tests replace one model at a time. */
export const REQUEST = "When a deal over 50,000 is Closed Won in EMEA, post it to #wins and email finance@example.com";

export const task = {
  summary: "When an EMEA deal over 50,000 is won, I will post it to #wins and email finance.",
  name: "Big wins",
  requirements: [
    { kind: "trigger", text: "A deal changes." },
    { kind: "condition", text: "Only if its stage is Closed Won and its amount is over 50,000." },
    { kind: "condition", text: "Only if its region is EMEA." },
    { kind: "action", text: "Post the deal to #wins." },
    { kind: "action", text: "Email the deal to finance@example.com." },
  ],
  values: [
    { name: "Amount", kind: "threshold", value: "50000", quote: "over 50,000" },
    { name: "Channel", kind: "place", value: "#wins", quote: "#wins" },
    { name: "Finance", kind: "recipient", value: "finance@example.com", quote: "email finance@example.com" },
  ],
  examples: [
    "A won EMEA deal of 50,001 is posted and emailed.",
    "One of 50,000 is not.",
    "One in the Americas is not.",
  ],
  touches: [],
};

export const source = `export default workflow({
  name: "Big wins",
  trigger: triggers.crm.dealChanged({}),
  async run(trigger) {
    // @for 2, 3
    if (trigger.deal.StageName === "Closed Won" && (trigger.deal.Amount ?? 0) > 50000 && trigger.deal.Region === "EMEA") {
      // Tell the team
      // @for 4
      await slack.postMessage({ channel: named("#wins"), text: \`We won \${trigger.deal.Name}\` });
      // Tell finance
      // @for 5
      await email.send({ to: ["finance@example.com"], subject: "A big win", text: trigger.deal.Name });
    }
  },
});`;

export function example(name: string, deal: object, calls: { step: string; mentions: string[] }[] = []) {
  const event = JSON.stringify({
    deal: { Name: "Acme", StageName: "Closed Won", Region: "EMEA", Amount: 50001, ...deal },
  });
  return { name, requirements: [2, 3, 4, 5], event, results: [], calls };
}

export const examples = [
  example("Just over", {}, [
    { step: "slack.postMessage", mentions: ["#wins", "Acme"] },
    { step: "email.send", mentions: ["finance@example.com"] },
  ]),
  example("At the limit", { Amount: 50000 }),
  example("Another region", { Region: "Americas" }),
];

export const good: Scripts = {
  converse: call("save_task", task),
  plan: planOf(source),
  examples: call("submit_examples", { examples }),
};
