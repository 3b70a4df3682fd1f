import assert from "node:assert/strict";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually, startHeddle } from "../harness.ts";
import { reaches, send, sourceOf, stall } from "./support.ts";

const heddle = await startHeddle();
const acme = await heddle.workspace();
const fay = await acme.member("viewer", { name: "Fay", email: "fay@example.com", teams: ["Finance"] });
after(() => heddle.stop());

async function ask(name: string, approvers: string, more = "") {
  const body = `const decision = await approval.request({ approvers: [${approvers}], message: "Pay <b>R&D</b>?"${more} });\nreturn decision;`;
  const { webhookUrl } = await acme.publish(sourceOf(name, body));
  const { runId } = await send(webhookUrl);
  const approval = await eventually(async () => (await acme.call("approvals.list", { runId })).approvals[0]);
  return { runId, id: approval!.id, webhookUrl };
}

async function mailedLink(to: string) {
  const outbox = join(heddle.env.HEDDLE_DATA!, "outbox");
  const files = await readdir(outbox).catch(() => []);
  const mails = await Promise.all(files.map((file) => readFile(join(outbox, file), "utf8")));
  return /http:\S+\/approvals\/[\w-]+/.exec(
    mails.find((mail) => mail.includes(to))?.replaceAll(/=\r?\n/g, "") ?? "",
  )?.[0];
}

test("only a named approver decides, after a restart too, and the first decision stands", async () => {
  const { runId, id } = await ask("Team", 'named("Finance")');
  await heddle.restart();
  await assert.rejects(acme.call("approvals.decide", { id, approved: true }), /Only Finance can decide/);
  assert.equal((await fay.call("approvals.list", { mine: true, status: "pending" })).approvals[0]!.canDecide, true);
  assert.equal((await fay.call("approvals.decide", { id, approved: false, comment: "Too much" })).decidedNow, true);
  const second = await fay.call("approvals.decide", { id, approved: true });
  assert.deepEqual([second.decidedNow, second.status], [false, "rejected"]);
  const { output } = await reaches(acme, runId, "succeeded");
  assert.deepEqual(output, { approved: false, timedOut: false, by: "fay@example.com", comment: "Too much" });
});

test("opening a mailed link changes nothing, and a second press shows the first", async () => {
  const { runId } = await ask("Outside", '"auditor@example.com"');
  const link = (await eventually(() => mailedLink("auditor@example.com")))!;
  for (const method of ["GET", "HEAD", "POST"]) await (await fetch(`${link}?decision=approve`, { method })).text();
  assert.match(await (await fetch(link)).text(), /Pay &lt;b&gt;R&amp;D/);
  assert.equal((await acme.call("approvals.list", { runId })).approvals[0]!.status, "pending");
  const press = async (decision: string) =>
    (await fetch(link, { method: "POST", body: new URLSearchParams({ decision }) })).text();
  assert.match(await press("approve"), /Approved by auditor@example.com/);
  assert.match(await press("reject"), /Approved by auditor@example.com.*changed nothing/s);
  assert.equal(((await reaches(acme, runId, "succeeded")).output as { approved: boolean }).approved, true);
  assert.equal((await fetch(`${link}x`)).status, 404);
});

test("an approval times out, and a late decision changes nothing", async () => {
  const { runId, id } = await ask("Late", 'named("Fay")', ', timeout: "300ms"');
  const { output } = await reaches(acme, runId, "succeeded");
  assert.deepEqual(output, { approved: false, timedOut: true, by: null, comment: null });
  assert.equal((await fay.call("approvals.decide", { id, approved: true })).status, "timed_out");
});

test("cancelling withdraws the approval, and resuming asks again", async () => {
  const { runId } = await ask("Again", 'named("Fay")');
  await acme.call("runs.cancel", { id: runId });
  await acme.call("runs.resume", { id: runId });
  await reaches(acme, runId, "waiting");
  const { approvals } = await acme.call("approvals.list", { runId });
  assert.deepEqual(
    approvals.map(({ status }) => status),
    ["pending", "withdrawn"],
  );
});

test("so does resuming a run that failed for being interrupted too often", async () => {
  const { runId } = await ask("Stalled", 'named("Fay")');
  await reaches(acme, runId, "waiting");
  await stall(heddle.platform, runId);
  const statuses = async () => (await acme.call("approvals.list", { runId })).approvals.map(({ status }) => status);
  await eventually(async () => (await statuses())[0] === "withdrawn");
  await acme.call("runs.resume", { id: runId });
  await reaches(acme, runId, "waiting");
  assert.deepEqual(await statuses(), ["pending", "withdrawn"]);
});

test("an approver decides with a button in Slack, and the buttons give way to the outcome", async () => {
  const admin = await acme.member("admin", { name: "Sam", email: "sam@example.com" });
  await admin.call("demo.enable");
  const { runId } = await ask("In Slack", 'named("Sam")');
  const asked = await eventually(async () => {
    const { channel, messages } = await admin.call("demo.slack");
    const message = messages.find(({ text }) => text.includes("Pay &lt;b&gt;"));
    return message && { channel, ts: message.ts };
  });
  const mailbox = async () => JSON.stringify(await admin.call("demo.mailbox"));
  await eventually(async () => (await mailbox()).includes("/inbox"));
  assert.doesNotMatch(await mailbox(), /\/approvals\//);
  await admin.call("demo.press", { ...asked!, actionId: "approval:approve" });
  assert.equal(((await reaches(acme, runId, "succeeded")).output as { by: string }).by, "sam@example.com");
  await eventually(async () =>
    JSON.stringify(await admin.call("demo.slack", { channel: asked!.channel })).includes("Approved by sam"),
  );
});
