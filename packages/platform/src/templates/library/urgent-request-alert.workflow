import { workflow, triggers, named, slack } from "./heddle.sdk";

export default workflow({
  name: "Flag urgent requests in Slack",
  description: "When an urgent request (ticket) is opened in the service desk, tell the IT channel.",
  trigger: triggers.desk.requestCreated({}),
  async run(trigger) {
    if (trigger.request.priority?.name === "Urgent") {
      await slack.postMessage({
        channel: named("#it"),
        text: `Urgent request ${trigger.request.number}: *${trigger.request.title}*\n${trigger.request.url}`,
      });
    }
  },
});
