import { workflow, triggers, named, desk, slack } from "./heddle.sdk";

export default workflow({
  name: "Turn Slack messages into requests",
  description: "Each new message in the IT channel opens a service desk request (ticket), and gets its number in a reply.",
  trigger: triggers.slack.messagePosted({ channel: named("#it") }),
  async run(trigger) {
    // Find who wrote it
    const sender = await slack.findUser({ user: trigger.user });
    // Open a request
    const request = await desk.createRequest({
      title: trigger.text.slice(0, 100) || "A message from Slack",
      description: trigger.text,
      team: named("IT"),
      requester: sender?.email ?? undefined,
    });
    await slack.reply({ channel: trigger.channel, thread: trigger.thread, text: `This is now request ${request.number}.` });
  },
});
