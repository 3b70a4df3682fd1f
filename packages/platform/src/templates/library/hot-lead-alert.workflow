import { workflow, triggers, named, dates, now, salesforce, slack } from "./heddle.sdk";

export default workflow({
  name: "Follow up on hot leads",
  description: "When a hot lead is created in Salesforce, tell the sales channel and give its owner a task for tomorrow.",
  trigger: triggers.salesforce.recordCreated({ object: "Lead" }),
  async run(trigger) {
    if (trigger.record.Rating === "Hot") {
      await slack.postMessage({
        channel: named("#sales"),
        text: `Hot lead: *${trigger.record.Name}* of ${trigger.record.Company}, for ${trigger.record.Owner.Name}`,
      });
      // Give its owner a task
      await salesforce.createRecord({
        object: "Task",
        fields: {
          Subject: `Call ${trigger.record.Name}`,
          WhoId: trigger.record.Id,
          OwnerId: trigger.record.OwnerId,
          ActivityDate: dates.day(dates.add(now(), "1d")),
        },
      });
    }
  },
});
