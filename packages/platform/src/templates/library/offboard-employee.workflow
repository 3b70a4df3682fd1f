import { workflow, triggers, named, approval, desk, okta } from "./heddle.sdk";

export default workflow({
  name: "Offboard an employee",
  description: "When someone leaves, ask for approval, deactivate their Okta account and open a checklist for IT.",
  trigger: triggers.manual({
    input: { type: "object", properties: { email: { type: "string", format: "email", title: "Work email" } }, required: ["email"] },
  }),
  async run(trigger) {
    const decision = await approval.request({
      approvers: ["you@example.com"],
      message: `Deactivate ${trigger.email}? They will lose access to every app.`,
    });
    if (decision.approved) {
      await okta.deactivateUser({ user: trigger.email });
      // Open a request for IT
      const request = await desk.createRequest({ title: `Offboard ${trigger.email}`, team: named("IT") });
      await desk.createChecklist({
        request: request.id,
        items: ["Collect the laptop", "Collect the building pass", "Forward their mail to their manager"],
      });
    }
  },
});
