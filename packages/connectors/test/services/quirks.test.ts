import assert from "node:assert/strict";
import { test } from "node:test";
import { serve } from "../core/support.ts";
import { open, openDemo } from "./support.ts";

test("a Slack reply to a reply is found in the parent's thread after its answer is lost", async (t) => {
  const slack = await openDemo(t, "slack");
  const { id: channel } = await slack.run("createChannel", { name: "threads" });
  const parent = await slack.run("postMessage", { channel, text: "Parent" });
  const first = await slack.run("reply", { channel, thread: parent.ts, text: "First" });
  const input = { channel, thread: first.ts, text: "Second" };
  const attempt = { idempotencyKey: "second", startedAt: Date.now() };
  assert.deepEqual(await slack.reconcile("reply", input, attempt), { state: "absent" });
  const output = await slack.run("reply", input, attempt);
  assert.deepEqual(await slack.reconcile("reply", input, attempt), { state: "done", output });
});

test("Snipe-IT's asset categories are found whatever language its user reads", async (t) => {
  const categories = [
    { type: "asset", row: { id: 1, name: "Portables", category_type: "Actif" } },
    { type: "accessory", row: { id: 2, name: "Claviers", category_type: "Accessoire" } },
  ];
  const server = await serve(t, ({ query }) => {
    const rows = categories.filter(({ type }) => type === (query.get("category_type") ?? type)).map(({ row }) => row);
    return { json: { total: rows.length, rows } };
  });
  const snipeIt = await open(t, "snipeIt", { url: server.url, apiToken: "token" }, [server.host]);
  assert.deepEqual(await snipeIt.search("category", ""), [{ id: "1", name: "Portables" }]);
});

test("a licence is tried again while Microsoft's directory catches up, but not when there are no seats", async (t) => {
  const user = { id: "u1", userPrincipalName: "ana@example.com", displayName: "Ana", usageLocation: null };
  const sku = { skuId: "s1", skuPartNumber: "SPE_E3", consumedUnits: 0, prepaidUnits: { enabled: 1 } };
  let failing;
  const server = await serve(t, ({ method, path }) => {
    if (method === failing.method) return { status: failing.status, json: { error: failing.error } };
    if (method === "PATCH") return { status: 204 };
    return { json: path.endsWith("/subscribedSkus") ? { value: [sku] } : user };
  });
  const config = { tenantId: "t", clientId: "c", clientSecret: "s", apiUrl: server.url, loginUrl: server.url };
  const graph = await open(t, "microsoft365", config, [server.host], "token");
  for (const [method, status, code, message, outcome] of [
    ["PATCH", 404, "Request_ResourceNotFound", "Resource 'u1' does not exist.", "not-applied"],
    ["POST", 409, "Directory_ConcurrencyViolation", "Error due to concurrent requests.", "not-applied"],
    ["POST", 400, "Request_BadRequest", "Cannot be done for user with invalid usage location.", "not-applied"],
    ["POST", 400, "Request_BadRequest", "Subscription does not have any available licenses.", "refused"],
  ]) {
    failing = { method, status, error: { code, message } };
    await assert.rejects(
      graph.run("assignLicense", { user: "u1", license: "s1", country: "US" }),
      { outcome },
      message,
    );
  }
});
