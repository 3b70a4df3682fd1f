import { workflow, triggers, named, slack } from "./heddle.sdk";

export default workflow({
  name: "Post a weekly reminder",
  description: "Every Friday afternoon, remind a Slack channel of something.",
  trigger: triggers.schedule({ cron: "0 15 * * 5", timeZone: "UTC" }),
  async run(trigger) {
    await slack.postMessage({ channel: named("#general"), text: "Please send in your time sheets before the weekend." });
  },
});
