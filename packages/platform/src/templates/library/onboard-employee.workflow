import { workflow, triggers, named, parallel, desk, microsoft365, okta, slack, snipeIt, wait } from "./heddle.sdk";

export default workflow({
  name: "Onboard a new employee",
  description: "A new hire gets an Okta account, Microsoft 365, their department's Slack channels, a laptop and a checklist.",
  trigger: triggers.desk.formSubmitted({ form: "newEmployee" }),
  async run(trigger) {
    // The new employee
    const hire = trigger.answers;
    const account = await okta.createUser({
      firstName: hire.firstName,
      lastName: hire.lastName,
      email: hire.email,
      department: hire.department,
      title: hire.jobTitle,
    });
    // Add them to their department's group
    await okta.addToGroup({ user: account.id, group: hire.department });
    await parallel({
      microsoft: async () => {
        const user = await microsoft365.createUser({
          firstName: hire.firstName,
          lastName: hire.lastName,
          email: hire.email,
          country: "US",
          department: hire.department,
          title: hire.jobTitle,
        });
        await microsoft365.assignLicense({ user: user.id, license: named("Microsoft 365 E3") });
      },
      equipment: async () => {
        await snipeIt.createUser({ firstName: hire.firstName, lastName: hire.lastName, email: hire.email });
        // What IT must do about the laptop
        let laptopTask = "Order a laptop: none is in stock";
        // Try another if a second new hire takes the same one
        for (const attempt of [1, 2, 3, 4, 5]) {
          const laptop = await snipeIt.findAvailableAsset({ category: named("Laptops") });
          if (!laptop) {
            break;
          }
          try {
            await snipeIt.checkOut({ asset: laptop.id, email: hire.email, note: `Starts on ${hire.startDate}` });
            laptopTask = `Hand over the ${laptop.model} (${laptop.tag})`;
            break;
          } catch (error) {
            if (attempt === 5) {
              throw new Error(error.message);
            }
          }
        }
        await desk.createChecklist({
          request: trigger.request.id,
          items: [
            laptopTask,
            "Set up two-step sign-in",
            "Issue a building pass",
            `Book first-week meetings with ${hire.managerEmail}`,
          ],
        });
      },
      channels: async () => {
        // Wait until Okta has given them Slack
        // @limit 720
        while (true) {
          const member = await slack.findUser({ user: hire.email });
          if (member) {
            break;
          }
          await wait.for({ duration: "1h" });
        }
        // Each department's channels
        const channelsOf = {
          Sales: [named("#sales"), named("#wins")],
          Engineering: [named("#engineering"), named("#incidents")],
          Marketing: [named("#marketing"), named("#news")],
          Finance: [named("#finance")],
          IT: [named("#it"), named("#incidents")],
          Support: [named("#support"), named("#incidents")],
        };
        for (const channel of channelsOf[hire.department]) {
          // Invite them to the channel
          await slack.invite({ channel: channel, user: hire.email });
        }
      },
    });
  },
});
