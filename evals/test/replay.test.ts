import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test } from "node:test";
import { startHeddle } from "../../apps/server/test/harness.ts";
import { cases } from "../src/cases/index.ts";
import { summarize } from "../src/report/summary.ts";
import { openModels } from "../src/run/models.ts";
import { runSuite } from "../src/suite.ts";

const replay = fileURLToPath(new URL("./recordings", import.meta.url));
delete process.env.BRAINTRUST_API_KEY;

test("recorded replies go through the whole suite: this tests the plumbing, and is not a quality score", async (context) => {
  const models = await openModels({ replay });
  const heddle = await startHeddle({ env: { HEDDLE_ALLOW_HOSTS: models.allowHosts.join() } });
  context.after(() => heddle.stop().then(models.close));
  const recorded = cases.filter(({ id }) => readdirSync(replay).includes(`${id}.1.json`));

  const results = await runSuite({ cases: recorded, trials: 1, concurrency: 2 }, { platform: heddle.platform, models });
  const summary = summarize(results);
  assert.doesNotMatch(summary, /^Failures/, summary);
  assert.match(summary, /4 trials, with replies from recordings: .* not a quality score/);
});
