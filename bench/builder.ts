// What one clear request costs the builder, with 2,000 more steps and 800 custom fields in the catalog.
// The replies are scripted and instant, so the time is all Heddle's own. Tokens are counted with OpenAI's o200k
// tokenizer over each request and reply as JSON, tool schemas included.
// Usage: npm run bench -- builder [BUILDS]
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Conversation } from "@heddle/builder";
import { countTokens } from "@heddle/builder/models/count-tokens";
import { startRelay } from "@heddle/builder/relay/index";
import { startHeddle } from "../apps/server/test/harness.ts";
import { needed, replies, REQUEST } from "./builder/replies.ts";
import { openApiDocument, salesforceWithCustomFields } from "./builder/systems.ts";

const BUILDS = Number(process.argv[2] ?? 10);
const SOURCES = 4;

const salesforce = createServer(salesforceWithCustomFields(800));
await once(salesforce.listen(0, "127.0.0.1"), "listening");
const salesforceHost = `127.0.0.1:${(salesforce.address() as AddressInfo).port}`;
let tokens: [string, number][] = [];
const relay = await startRelay(({ kind, body, text }) => {
  for (const part of needed[kind] ?? []) assert.ok(text.includes(part), `The model was not shown ${part}`);
  const reply = replies[kind]!;
  tokens.push([kind, countTokens([body.messages, body.tools]) + countTokens(reply)]);
  return reply;
});
const heddle = await startHeddle({
  env: { HEDDLE_MODEL_URL: relay.url, HEDDLE_MODEL: "scripted", HEDDLE_ALLOW_HOSTS: salesforceHost },
});
const { call, tenantId } = await heddle.workspace();

/** Waits as the app does: it reads the conversation again on each live event. */
function until(id: string, isReached: (conversation: Conversation) => boolean): Promise<Conversation> {
  const { promise, resolve } = Promise.withResolvers<Conversation>();
  const look = async (): Promise<void> => {
    const conversation = await call("conversations.get", { id });
    if (isReached(conversation)) resolve(conversation);
  };
  const stop = heddle.platform.events.subscribe(
    tenantId,
    `conversation:${id}`,
    () => void look().catch(() => undefined),
  );
  void look();
  return promise.finally(stop);
}

async function build(): Promise<number> {
  tokens = [];
  const started = performance.now();
  const { id } = await call("conversations.start", { text: REQUEST });
  await until(id, ({ status }) => status !== "working");
  await call("conversations.send", { id, text: "Yes" });
  const { status, messages } = await until(
    id,
    (conversation) => conversation.status !== "working" && conversation.messages.length > 4,
  );
  assert.equal(status, "proposed", messages.at(-1)?.text);
  return performance.now() - started;
}

try {
  await call("demo.enable");
  const demoSalesforce = (await call("connections.list")).connections.find(({ app }) => app === "salesforce");
  await call("connections.delete", { id: demoSalesforce!.id });
  await call("connections.create", {
    connector: "salesforce",
    config: { loginUrl: `http://${salesforceHost}`, clientId: "bench", clientSecret: "bench-secret" },
  });
  for (let source = 0; source < SOURCES; source++) {
    await call("connections.create", {
      connector: "openapi",
      name: `service${source}`,
      config: { document: openApiDocument(source, 2000 / SOURCES, `http://${salesforceHost}`) },
    });
  }
  const { catalog } = await call("catalog.get");
  const fields = JSON.stringify(catalog).match(/"\w+__c"/g) ?? [];
  console.log(
    `Catalog: ${catalog.apps.flatMap((app) => app.steps).length} steps, ${new Set(fields).size} custom fields`,
  );

  const first = await build();
  const times: number[] = [];
  for (let round = 0; round < BUILDS; round++) times.push(await build());
  times.sort((a, b) => a - b);
  console.log(`Model calls: ${tokens.length}`);
  console.log(
    `Tokens: ${tokens.reduce((sum, [, count]) => sum + count, 0)} (${tokens.map((entry) => entry.join(" ")).join(", ")})`,
  );
  console.log(
    `From request to proposal: median ${times[BUILDS >> 1]?.toFixed(0)} ms, slowest ${times.at(-1)?.toFixed(0)} ms; the first after a start ${first.toFixed(0)} ms`,
  );
} finally {
  await heddle.stop();
  await relay.close();
  salesforce.close().closeAllConnections();
}
