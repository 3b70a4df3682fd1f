import { workflow, triggers, named, slack } from "./heddle.sdk";

export default workflow({
  name: "Post a webhook's message to Slack",
  description: "When a webhook arrives, post its message to a Slack channel.",
  trigger: triggers.webhook({
    body: { type: "object", properties: { message: { type: "string" } }, required: ["message"] },
  }),
  async run(trigger) {
    await slack.postMessage({ channel: named("#general"), text: trigger.body.message });
  },
});
