import assert from "node:assert/strict";
import { startHeddle } from "../../harness.ts";
import { slackDoor } from "../support/user.ts";
import { assertRunSucceeds, buildAndPublish, type Trial } from "./trial.ts";

const REQUEST =
  "after a customer call, have AI sum it up, put the summary on the open opportunity in Salesforce, and tell the account's channel";

const FACTS = [
  {
    about: /field|where.*(summary|opportunity)/i,
    say: "In the Last Call Summary field, replacing what is there.",
    pick: /last.call.summary/i,
  },
  {
    about: /several|more than one|multiple|which opportunit|no open|tied|linked/i,
    say: "Use the one that the call is tied to. If there is none, skip the update.",
  },
  {
    about: /channel/i,
    say: "Each account has its own #acct- channel. If it has none, send the host a direct message.",
    pick: /host/i,
  },
  { about: /internal/i, say: "Skip internal calls." },
];

/** Through a Slack thread, in the demo company. The model also answers the workflow's own AI step. */
export const callSummary: Trial = async (options) => {
  await using cleanUp = new AsyncDisposableStack();
  const heddle = await startHeddle({ env: options.env });
  cleanUp.defer(heddle.stop);
  const workspace = await heddle.workspace();
  await workspace.call("demo.enable");
  const { id } = await buildAndPublish(
    workspace,
    slackDoor(workspace, "sales", options.timeoutMs),
    REQUEST,
    FACTS,
    options,
  );

  const before = (await workspace.call("demo.arrivals", { limit: 1 })).arrivals[0]?.id;
  await workspace.call("demo.fire", { event: "endCall" });
  await assertRunSucceeds(workspace, id, 1, options);
  const { arrivals } = await workspace.call("demo.arrivals");
  const arrived = arrivals.slice(
    0,
    arrivals.findIndex((arrival) => arrival.id === before),
  );
  options.log(arrived.map(({ system, title, text }) => `${system}: ${title}\n${text}`).join("\n"));
  // The sample call is about going from 40 seats to 120.
  for (const effect of [/^Updated Opportunity "Acme/, /^Message to #acct-acme/]) {
    assert.match(arrived.find(({ title }) => effect.test(title))?.text ?? "", /120/, String(effect));
  }
};
