import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { DefaultLogger, makeTelemetryFilterString, Runtime, Worker } from "@temporalio/worker";
import { workflowBundle } from "../src/bundle.ts";

type Recorded = {
  workflowId: string;
  history: { events: { workflowExecutionStartedEventAttributes?: { workflowType: { name: string } } }[] };
};

Runtime.install({
  logger: new DefaultLogger("ERROR"),
  telemetryOptions: { logging: { filter: makeTelemetryFilterString({ core: "ERROR" }) } },
});

const folder = new URL("fixtures/", import.meta.url);
const recorded = readdirSync(folder).flatMap((file): Recorded[] =>
  JSON.parse(gunzipSync(readFileSync(new URL(file, folder))).toString()),
);
const typeOf = ({ history }: Recorded) => history.events[0]!.workflowExecutionStartedEventAttributes!.workflowType.name;

async function replayErrors(code: string, histories: Recorded[]) {
  const results = await Array.fromAsync(Worker.runReplayHistories({ workflowBundle: { code } }, histories));
  assert.equal(results.length, histories.length);
  return results.flatMap(({ error }) => error?.message ?? []);
}

test("every workflow has a recorded history", async () => {
  const exported = Object.keys(await import("../src/workflows.ts"));
  assert.deepEqual(new Set(recorded.map(typeOf)), new Set(exported));
});

test("the histories of every release replay, so an upgrade strands no run, trigger or conversation", async () => {
  assert.deepEqual(await replayErrors((await workflowBundle()).code, recorded), []);
});

test("a change to the order of a workflow's commands is noticed", async () => {
  const changed = (await workflowBundle()).code.replace("if (sleepMs > 0)", "if (sleepMs > 1e9)");
  const errors = await replayErrors(
    changed,
    recorded.filter((one) => typeOf(one) === "run"),
  );
  assert.match(errors[0] ?? "", /nondetermin/i);
});
