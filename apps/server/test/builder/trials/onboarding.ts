import assert from "node:assert/strict";
import { startHeddle } from "../../harness.ts";
import { appDoor } from "../support/user.ts";
import { assertRunSucceeds, buildAndPublish, type Trial } from "./trial.ts";

const REQUEST =
  "When the new employee form is submitted, give them an Okta account, Microsoft 365, their department's Slack channels, a laptop and a checklist";

const FACTS = [
  {
    about: /channel/i,
    say: "Sales gets #sales and #wins. Engineering gets #engineering and #incidents. Marketing gets #marketing, Finance #finance, IT #it and Support #support.",
  },
  { about: /licen[cs]e|plan|subscription/i, say: "Microsoft 365 E3.", pick: /E3/ },
  { about: /country|location|based/i, say: "Everyone is in the US.", pick: /\bUS\b|United States/ },
  {
    about: /checklist/i,
    say: "The checklist goes on the form's request: hand over the laptop, set up two-step sign-in, issue a building pass.",
  },
  {
    about: /laptop|stock|categor|asset/i,
    say: "Any free one from the Laptops category. If there is none, carry on without it.",
    pick: /^Laptops$/,
  },
  { about: /not (yet )?in Slack|Slack account|provision/i, say: "Okta gives them Slack at once." },
];

/** Through the app's chat, in the demo company. */
export const onboarding: Trial = async (options) => {
  await using cleanUp = new AsyncDisposableStack();
  const heddle = await startHeddle({ env: options.env });
  cleanUp.defer(heddle.stop);
  const workspace = await heddle.workspace();
  await workspace.call("demo.enable");
  const { id } = await buildAndPublish(
    workspace,
    appDoor(workspace, { timeoutMs: options.timeoutMs }),
    REQUEST,
    FACTS,
    options,
  );

  const answers = {
    firstName: "New",
    lastName: "Starter",
    email: "new.starter@larkspur.example",
    department: "Engineering",
    jobTitle: "Engineer",
    startDate: "2027-06-01",
    managerEmail: "wei.zhang@larkspur.example",
  };
  const request = await workspace.call("desk.submitForm", { form: "newEmployee", answers });
  await assertRunSucceeds(workspace, id, 1, options);
  const arrived = (await workspace.call("demo.arrivals")).arrivals.map(({ system, title }) => `${system}: ${title}`);
  options.log(arrived.join("\n"));
  for (const effect of [
    /^okta: Created the user new\.starter/,
    /^microsoft365: Gave new\.starter.* SPE_E3/,
    /^snipeIt: Checked out .* to New Starter/,
  ]) {
    assert.equal(arrived.filter((line) => effect.test(line)).length, 1, String(effect));
  }
  assert.deepEqual(arrived.flatMap((line) => /^slack: Invited New Starter to (.*)/.exec(line)?.[1] ?? []).sort(), [
    "#engineering",
    "#incidents",
  ]);
  assert.ok((await workspace.call("desk.getRequest", { id: request.id })).checklist.length >= 3);
};
