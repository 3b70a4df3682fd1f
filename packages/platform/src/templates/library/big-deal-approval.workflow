import { workflow, triggers, named, numbers, approval, slack } from "./heddle.sdk";

export default workflow({
  name: "Approve a big deal",
  description: "When a deal over 50,000 is won in Salesforce, ask for approval, then announce it or tell its owner why not.",
  trigger: triggers.salesforce.recordChanged({ object: "Opportunity", fields: ["StageName"] }),
  async run(trigger) {
    if (trigger.record.StageName === "Closed Won" && (trigger.record.Amount ?? 0) > 50000) {
      // The deal, in words
      const deal = `${trigger.record.Name} (${numbers.currency(trigger.record.Amount ?? 0, "USD")})`;
      const decision = await approval.request({
        approvers: ["you@example.com"],
        message: `${trigger.record.Owner.Name} has closed ${deal}. Approve it?`,
        timeout: "3d",
      });
      if (decision.approved) {
        await slack.postMessage({ channel: named("#wins"), text: `${trigger.record.Owner.Name} won *${deal}*` });
      } else if (trigger.record.Owner.Email) {
        // Tell the deal's owner
        await slack.directMessage({
          user: trigger.record.Owner.Email,
          text: `${deal} was not approved. ${decision.timedOut ? "Nobody answered in time." : (decision.comment ?? "")}`,
        });
      }
    }
  },
});
