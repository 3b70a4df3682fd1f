import assert from "node:assert/strict";
import { after, before, beforeEach, test } from "node:test";
import { eventually } from "../../server/test/harness.ts";
import { startApp } from "./support/app.ts";
import { seriousProblems } from "./support/axe.ts";
import { startPubNub } from "./support/pubnub.ts";
import { startService } from "./support/service.ts";
import { runUntil, workflowSource } from "./support/workflows.ts";

let app, pubnub, service;
before(async () => {
  [pubnub, service] = await Promise.all([startPubNub(), startService()]);
  app = await startApp({ HEDDLE_ALLOW_HOSTS: service.host, ...pubnub.env });
});
beforeEach(() => void service?.requests.splice(0));
after(async () => {
  await app.stop();
  await Promise.all([pubnub.stop(), service.stop()]);
});

const post = (path) => `await http.request({ method: "POST", url: "${service.url}${path}" });`;
const showsStatus = (page, status) => page.locator("header").getByRole("status").getByText(status).waitFor();

test("a failed run is mended in the editor and resumed, without repeating its finished write", async (t) => {
  const owner = await app.signUp(t);
  const { page, call } = owner;
  const { runId } = await runUntil(owner, "failed", workflowSource("Book it", post("/ledger") + post("/missing")));
  await page.goto(`/run?id=${runId}`);
  await page.getByRole("alert").getByText("No such ledger.").waitFor();

  await page.getByRole("link", { name: "Edit the step" }).click();
  await page
    .getByRole("complementary", { name: "Details" })
    .getByRole("textbox", { name: /^(URL|Address)/ })
    .fill(`${service.url}/mended`);
  await page.getByRole("button", { name: "Publish", exact: true }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
  await page.getByText("Version 2 is live.").waitFor();

  await page.goBack();
  await page.getByText("Version 2 has been published since.").waitFor();
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Resume" }).click();
  await showsStatus(page, "Succeeded");
  assert.deepEqual(service.requests, ["POST /ledger", "POST /missing", "POST /mended"]);

  await page
    .getByRole("region", { name: "Timeline" })
    .getByRole("button", { name: /\/mended/ })
    .click();
  await page.getByRole("group", { name: "Output" }).getByText("12345678901234567890").waitFor();

  await page.getByRole("button", { name: "No", exact: true }).click();
  await page.getByLabel("What was wrong").fill("It booked the wrong ledger");
  await page.getByRole("button", { name: "Propose a change" }).click();
  await page.getByRole("log", { name: "Messages" }).getByText("It booked the wrong ledger").first().waitFor();
  assert.deepEqual((await call("runs.get", { id: runId })).feedback, {
    useful: false,
    reason: "It booked the wrong ledger",
  });
});

test("failed runs are found by their error and resumed together; a loop opens at the round that failed", async (t) => {
  const owner = await app.signUp(t);
  const { page, call } = owner;
  const source = (path) =>
    workflowSource("Regions", `for (const n of [1, 2, 3]) { const tenfold = n * 10; if (n === 3) { ${post(path)} } }`);
  const { workflowId, runId } = await runUntil(owner, "failed", source("/missing"));
  await call("runs.start", { workflowId, input: {}, wait: true });
  await runUntil(owner, "succeeded", workflowSource("Other", post("/ledger")));

  await page.goto(`/run?id=${runId}`);
  const timeline = page.getByRole("region", { name: "Timeline" });
  await timeline.getByText("No such ledger.").waitFor();
  const otherwise = page.getByRole("application", { name: "Canvas" }).getByTitle("Otherwise");
  assert.equal(await otherwise.evaluate((lane) => getComputedStyle(lane).borderStyle), "solid", "two rounds took it");
  assert.equal(await timeline.getByLabel("Round", { exact: true }).inputValue(), "3");
  await timeline.getByRole("button", { name: "N 3", exact: true }).waitFor();
  await timeline.getByRole("button", { name: /tenfold/ }).click();
  await timeline.getByRole("button", { name: "Previous round" }).click();
  await timeline.getByRole("group", { name: "Output" }).getByText("20").waitFor();

  await call("workflows.push", { id: workflowId, source: source("/mended"), publish: true });
  await page.locator("header").getByRole("link", { name: "Runs" }).click();
  const other = page.getByRole("link", { name: "Other" });
  await other.waitFor();
  await page.getByRole("searchbox").fill("no such ledger");
  await other.waitFor({ state: "detached" });
  await page.getByLabel("Select all that can be resumed").check();
  await page.getByRole("button", { name: "Resume" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Resume" }).click();
  await page.getByText("2 runs resumed.").waitFor();
  await eventually(async () => (await call("runs.list", { workflowId, status: ["succeeded"] })).runs.length === 2);
});

test("on a phone, the inbox takes an approval and leads to a step that is then settled", async (t) => {
  const owner = await app.signUp(t, { viewport: { width: 375, height: 700 }, isMobile: true, hasTouch: true });
  const { page, call, email } = owner;
  await page.goto("/inbox");
  await page.getByText("Nothing needs you").waitFor();
  const ask = `const decision = await approval.request({ approvers: ["${email}"], message: "Refund $40?" });`;
  const source = workflowSource(
    "Refunds",
    `${ask} if (decision.approved) { ${post("/unsure")} } return decision.comment;`,
  );
  const { runId } = await runUntil(owner, "waiting", source);

  await page.getByLabel("Comment").fill("Fine by me");
  assert.deepEqual(await seriousProblems(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
  await page.getByRole("button", { name: "Approve" }).tap();
  await page.getByRole("link", { name: "See the run" }).tap();
  await page.getByRole("button", { name: "It went through" }).tap();
  await page.getByRole("dialog").getByRole("button", { name: "It went through" }).tap();
  await showsStatus(page, "Succeeded");
  assert.equal((await call("runs.get", { id: runId })).output, "Fine by me");
  assert.deepEqual(service.requests, ["POST /unsure"]);
});

test("a page that lost its live events catches up once they are back, and can then cancel a run", async (t) => {
  const owner = await app.signUp(t);
  const { page, email, expectError } = owner;
  expectError(/\/api\/events/);
  await page.route("**/api/events?*", (route) => route.abort());
  await page.goto("/runs");
  await page.getByText("No runs yet").waitFor();
  const ask = `await approval.request({ approvers: ["${email}"], message: "Go on?" });`;
  await runUntil(owner, "waiting", workflowSource("Unheard", ask));
  assert.ok(await page.getByText("No runs yet").isVisible());

  await page.unrouteAll();
  await page.getByRole("link", { name: "Unheard" }).click();
  await page.getByRole("button", { name: "Cancel run" }).click();
  await page.getByRole("button", { name: "Stop the run" }).click();
  await showsStatus(page, "Cancelled");
});

test("with PubNub's keys set, the chat hears of an answer given elsewhere through PubNub alone", async (t) => {
  const { page, call } = await app.signUp(t);
  const streams = [];
  page.on("request", (request) => request.url().includes("/api/events") && streams.push(request.url()));
  const { id, workflowId } = await call("conversations.start", { text: "when a webhook arrives" });
  await eventually(async () => (await call("conversations.get", { id })).status === "asking");
  const listening = page.waitForRequest(/\/v2\/subscribe\/.*tt=[1-9]/);
  await page.goto(`/workflow?id=${workflowId}&chat=1`);
  await listening;

  await call("conversations.send", { id, text: "on a schedule instead" });
  await page.getByRole("log", { name: "Messages" }).getByText("on a schedule instead").waitFor();
  assert.deepEqual(
    streams.filter((url) => url.includes("conversation")),
    [],
  );
});
