import assert from "node:assert/strict";
import { test } from "node:test";
import { replaying, startRelay } from "@heddle/builder/relay/index";
import { trials } from "./trials/index.ts";
import { recordingOf } from "./trials/trial.ts";

// The recorded replies were written by a model that saw only Heddle's requests. Replaying them tests the plumbing.
for (const [name, trial] of Object.entries(trials)) {
  test(`the ${name} trial ends in a published workflow that does what was asked`, async (context) => {
    const respond = replaying(recordingOf(name));
    const relay = await startRelay(respond);
    context.after(relay.close);
    await trial({ env: { HEDDLE_MODEL_URL: relay.url, HEDDLE_MODEL: "replay" }, timeoutMs: 60_000, log: () => {} });
    assert.equal(respond.unused(), 0);
  });
}
