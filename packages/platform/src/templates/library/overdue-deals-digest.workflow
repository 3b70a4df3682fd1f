import { workflow, triggers, dates, now, email, salesforce } from "./heddle.sdk";

export default workflow({
  name: "Email me overdue deals",
  description: "Every Monday, email a list of the open Salesforce opportunities whose close date has passed.",
  trigger: triggers.schedule({ cron: "0 8 * * 1", timeZone: "UTC" }),
  async run(trigger) {
    // Find open deals past their close date
    const overdue = await salesforce.findRecords({
      object: "Opportunity",
      where: { IsClosed: false, CloseDate: { lessThan: dates.day(now(), trigger.timeZone) } },
      orderBy: "CloseDate",
    });
    if (overdue.records.length > 0) {
      await email.send({
        to: ["you@example.com"],
        subject: `Overdue deals: ${overdue.records.length}`,
        text: overdue.records.map((deal) => `${deal.Name}, due ${deal.CloseDate} (${deal.Owner.Name})`).join("\n"),
      });
    }
  },
});
