import { workflow, triggers, ai, salesforce, slack } from "./heddle.sdk";

export default workflow({
  name: "Sum up a sales call",
  description: "After a call, an agent writes a summary, the open opportunity is updated, and the account's channel is told.",
  trigger: triggers.calls.callEnded({}),
  async run(trigger) {
    // Leave internal calls alone
    if (!trigger.account) {
      return;
    }
    // Sum up the call
    const summary = await ai.agent({
      task: `Sum up this call with ${trigger.account.name} in a few bullet points: what they want, what is in the way, and what was agreed. Mention any open cases that the account has in Salesforce.`,
      input: trigger.transcript,
      tools: ["salesforce.findRecords"],
      schema: {
        type: "object",
        properties: { nextStep: { type: "string", maxLength: 255, description: "What the seller does next." } },
        required: ["nextStep"],
      },
    });
    if (trigger.account.id) {
      // Find the account's open deals
      const open = await salesforce.findRecords({
        object: "Opportunity",
        where: { AccountId: trigger.account.id, IsClosed: false },
      });
      // The deal that the call was about, unless that is unclear
      const deal = open.records.find((record) => record.Id === trigger.opportunityId || open.records.length === 1);
      if (deal) {
        await salesforce.updateRecord({ object: "Opportunity", id: deal.Id, fields: { NextStep: summary.data.nextStep } });
        // Log the call on the deal
        await salesforce.createRecord({
          object: "Task",
          fields: { Subject: `Call: ${trigger.title}`, Description: summary.text, Status: "Completed", WhatId: deal.Id },
        });
      }
    }
    const channel = await slack.findAccountChannel({ account: trigger.account.name });
    if (channel) {
      // Tell the account's channel
      await slack.postMessage({ channel: channel.id, text: `*${trigger.title}*, hosted by ${trigger.host.name}\n${summary.text}` });
    } else {
      // Tell the host instead
      await slack.directMessage({ user: trigger.host.email, text: `*${trigger.title}*\n${summary.text}` });
    }
  },
});
