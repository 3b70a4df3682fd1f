import type { Reply } from "@heddle/builder/relay/index";

/** Scripted replies for one small request. They test the plumbing, and say nothing about any model. */
export const REQUEST = "When a webhook arrives with a total over 100, post its message to #sales";

export const call = (name: string, input: Record<string, unknown>): Reply => ({ calls: [{ name, arguments: input }] });

export const task = {
  summary: "When a webhook's total is over 100, I will post its message to #sales.",
  name: "Large totals",
  requirements: [
    { kind: "trigger", text: "A webhook arrives." },
    { kind: "condition", text: "Only if its total is over 100." },
    { kind: "action", text: "Post its message to #sales in Slack." },
  ],
  values: [{ name: "Total", kind: "threshold", value: "100", quote: "over 100" }],
  examples: ["A total of 101 is posted.", "A total of 100 is not."],
  touches: [],
};

export const source = `export default workflow({
  name: "Large totals",
  trigger: triggers.webhook({
    body: { type: "object", properties: { total: { type: "number" }, message: { type: "string" } }, required: ["total", "message"] },
  }),
  async run(trigger) {
    // @for 2
    if (trigger.body.total > 100) {
      // @for 3
      await slack.postMessage({ channel: named("#sales"), text: trigger.body.message });
    }
  },
});`;

export const planOf = (text: string) => call("submit_plan", { source: text, triggerServes: [1], objection: null });

const example = (total: number, calls: object[]) => ({
  name: `A total of ${total}`,
  requirements: [2, 3],
  event: JSON.stringify({ body: { total, message: "Hello" } }),
  results: [],
  calls,
});

/** By the relay's kind of request. */
export const replies: Record<string, Reply> = {
  ask: call("save_task", task),
  submit_plan: planOf(source),
  submit_examples: call("submit_examples", {
    examples: [example(101, [{ step: "slack.postMessage", mentions: ["#sales", "Hello"] }]), example(100, [])],
  }),
  report: call("report", { misses: [] }),
  ready: call("ready", {}),
};
