// Walks each Temporal workflow through its branches with scripted activities, and adds the histories to fixtures/.
// Run it for a release that changes workflow code, and keep the earlier files: they are what must still replay.
// Usage: TEMPORAL_ADDRESS=… node temporal/test/record-histories.ts RELEASE
import { randomUUID } from "node:crypto";
import { writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { Client } from "@temporalio/client";
import { ApplicationFailure } from "@temporalio/common";
import { historyToJSON } from "@temporalio/common/lib/proto-utils";
import { NativeConnection, Worker } from "@temporalio/worker";
import { workflowBundle } from "../src/bundle.ts";

const release = process.argv[2];
if (!release) throw new Error("Give the release's version.");
const taskQueue = `histories-${randomUUID()}`;
const identity = "recorder";
const connection = await NativeConnection.connect({ address: process.env.TEMPORAL_ADDRESS });
const client = new Client({ connection, identity });
const idOf = (type: string) => `${taskQueue}/${type}`;
const signal = (type: string, name: string) => client.workflow.getHandle(idOf(type)).signal(name);

function inTurn(...answers: (() => unknown)[]) {
  return async () => (answers.length > 1 ? answers.shift()! : answers[0]!)();
}
function refuse(): never {
  throw ApplicationFailure.nonRetryable("Refused.", "Explained");
}
const sleeps = (sleepMs: number | null) => ({ finished: false, sleepMs });
const nudgedLater = (sleepMs: number | null) => () => (setTimeout(signal, 500, "run", "nudge"), sleeps(sleepMs));
const jobs = (...keys: string[]) => ({ jobs: keys.map((key) => ({ key, agent: key })), inSlack: true });
const abandoned = Promise.withResolvers<void>();

const activities = {
  begin: async () => sleeps(0),
  advance: inTurn(
    () => sleeps(10),
    nudgedLater(null),
    nudgedLater(86_400_000),
    () => signal("run", "nudge").then(() => ({ finished: true, sleepMs: 0 })),
    () => ({ finished: true, sleepMs: 0 }),
  ),
  tickTrigger: inTurn(
    () => 10,
    () => (setTimeout(signal, 500, "triggerTimer", "triggerChanged"), 86_400_000),
    () => null,
  ),
  advanceConversation: inTurn(
    () => jobs("converse"),
    () => jobs("plan"),
    () => jobs("audit"),
    () => jobs(),
    refuse,
  ),
  async runBuilderAgent(_ref: unknown, { agent }: { agent: string }) {
    if (agent === "plan") refuse();
    if (agent !== "audit") return;
    await signal("conversation", "nudge");
    await abandoned.promise;
  },
  deliverToSlack: async () => {},
  failBuilderAgent: async () => {},
  abandonConversationWork: async () => abandoned.resolve(),
};

const worker = await Worker.create({
  connection,
  taskQueue,
  identity,
  activities,
  workflowBundle: await workflowBundle(),
});
await worker.runUntil(async () => {
  const options = (type: string) => ({ taskQueue, workflowId: idOf(type), args: ["example"] });
  await client.workflow.start("conversation", options("conversation"));
  await Promise.all([
    ...["run", "triggerTimer"].map((type) => client.workflow.execute(type, options(type))),
    abandoned.promise,
  ]);
  const conversation = await client.workflow.getHandle(idOf("conversation")).fetchHistory();
  const children = conversation.events!.flatMap(
    (event) => event.startChildWorkflowExecutionInitiatedEventAttributes?.workflowId ?? [],
  );
  const recorded = [];
  for (const workflowId of [idOf("run"), idOf("triggerTimer"), idOf("conversation"), ...children]) {
    recorded.push({
      workflowId,
      history: JSON.parse(historyToJSON(await client.workflow.getHandle(workflowId).fetchHistory())),
    });
  }
  await client.workflow.getHandle(idOf("conversation")).terminate();
  const text = JSON.stringify(recorded, (key, value) => (key === "stackTrace" ? undefined : value));
  await writeFile(new URL(`fixtures/${release}.json.gz`, import.meta.url), gzipSync(text));
});
await connection.close();
