import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { type Heddle, startHeddle, type Workspace } from "../harness.ts";
import { workflowSource } from "./sources.ts";

let heddle: Heddle;
let team: Workspace;
before(async () => {
  heddle = await startHeddle({ roles: ["web"] });
  team = await heddle.workspace();
});
after(() => heddle.stop());

const TWO_VALUES = `const first = "one"; const second = "two"; return first + second;`;
const POST = `await http.request({ method: "POST", url: "https://example.com/a", body: { text: "hello" } }, { timeout: "5s" });`;

async function draft(name: string, body = TWO_VALUES, more = "") {
  const { id } = await team.call("workflows.push", { source: workflowSource(name, body, more) });
  return team.call("workflows.get", { id });
}

const codeOf = async (id: string) => (await team.call("workflows.get", { id })).code;

test("two editors' changes to different steps are both kept", async () => {
  const { id, revision, code } = await draft("Merged");
  const saves = await Promise.all([
    team.call("workflows.save", { id, revision, source: code.replace('"one"', '"uno"') }),
    team.call("workflows.save", { id, revision, source: code.replace('"two"', '"dos"') }),
  ]);
  assert.equal(saves.filter(({ merged }) => merged).length, 1);
  assert.match(await codeOf(id), /"uno"[^]*"dos"/);
});

test("a clash saves nothing, unless the second editor insists", async () => {
  const { id, revision, code } = await draft("Clash");
  await team.call("workflows.save", { id, revision, source: code.replace('"one"', '"uno"').replace('"two"', '"dos"') });
  const mine = { id, revision, source: code.replace('"one"', '"eins"') };
  await assert.rejects(team.call("workflows.save", mine), {
    code: "conflict",
    message: /Read it again \(revision 2\)/,
  });
  assert.match(await codeOf(id), /"uno"/);
  await team.call("workflows.save", { ...mine, overwrite: true });
  assert.match(await codeOf(id), /"eins"[^]*"dos"/);
});

test("reading, changing one text and writing back changes one field", async () => {
  const { id, revision, code } = await draft("Round trip", POST + POST.replace("/a", "/b"));
  const { changes } = await team.call("workflows.push", { id, revision, source: code.replace("hello", "goodbye") });
  assert.equal(changes.length, 1);
  assert.equal(await codeOf(id), code.replace("hello", "goodbye"));
});

test("a batch of edits applies whole or not at all", async () => {
  const { id, revision, workflow } = await draft("Batch", POST);
  const stepId = workflow.steps[0]!.id;
  const good = { op: "setInput", id: stepId, input: "body.text", code: "`n is ${trigger.body.n}`" };
  await assert.rejects(team.call("workflows.edit", { id, edits: [good, { op: "remove", ids: ["absent"] }] }), {
    message: /^Edit 2 could not be made, so nothing was changed/,
  });
  assert.equal((await team.call("workflows.get", { id })).revision, revision);

  const edits = [
    good,
    { op: "insertCode", before: stepId, code: `await wait.for({ duration: "1m" });` },
    { op: "replaceText", find: "await http.request(", replaceWith: "if (trigger.body.n > 3) { await http.request(" },
    { op: "replaceText", find: `{ timeout: "5s" }`, replaceWith: `{ timeout: "5s" }); } /*` },
    { op: "replaceText", find: "/*", replaceWith: "return (1" },
  ];
  const { outline, diagnostics } = await team.call("workflows.edit", { id, edits });
  assert.deepEqual(diagnostics, []);
  assert.equal(outline.find(({ nodeId }) => nodeId === stepId)?.depth, 1);
  assert.match(await codeOf(id), /wait\.for[^]*n > 3[^]*n is \$\{trigger\.body\.n\}/);
});

test("an edit that is ambiguous or malformed says what to do", async () => {
  const { id } = await draft("Ambiguous");
  const edit = (one: object) => team.call("workflows.edit", { id, edits: [one] });
  await assert.rejects(edit({ op: "replaceText", find: "first", replaceWith: "x" }), { message: /occurs 2 times/ });
  await assert.rejects(edit({ op: "setInput", id: "trigger", input: "body", code: "some words" }), {
    message: /needs quotes/,
  });
  await assert.rejects(edit({ op: { toString: 1 } }), { code: "invalid_input" });
  await assert.rejects(edit({ op: "insertCode" }), { code: "invalid_input", message: /edits\.0\.code/ });
});

test("publishing needs a clean check and passing tests, and points at the line", async () => {
  await assert.rejects(team.publish(workflowSource("Gate", "return trigger.body.missing;")), {
    code: "unprocessable",
    message: /not published\. Line 7: .*missing/,
  });
  const tests = `tests: [{ name: "doubles", trigger: { body: { n: 2 }, headers: {}, query: {} }, expect: { output: 4 } }],`;
  await assert.rejects(team.publish(workflowSource("Gate", "return trigger.body.n * 3;", tests)), {
    message: /"doubles" fails/,
  });

  const published = await team.publish(workflowSource("Gate", "return trigger.body.n * 2;", tests));
  assert.equal(published.version, 1);
  assert.ok(published.webhookUrl?.startsWith(`${heddle.url}/hooks/`));
  assert.equal((await team.call("workflows.list", { search: "gate" })).total, 1);
});

test("publishing writes the ids of names back, and refuses a name that matches nothing", async () => {
  await team.member("viewer", { name: "Payables", teams: ["Finance"] });
  const ask = (who: string) =>
    workflowSource("Named", `await approval.request({ approvers: [named("${who}")], message: "Go?" });`);
  await assert.rejects(team.publish(ask("Legal")), (error: { details: { diagnostics: { code: string }[] } }) => {
    assert.deepEqual(
      error.details.diagnostics.map(({ code }) => code),
      ["unresolved"],
    );
    return true;
  });
  const { id } = await team.publish(ask("Finance"));
  const stored = await team.call("workflows.get", { id });
  assert.match(stored.code, /named\("Finance", "team:Finance"\)/);
  assert.equal(stored.unpublished, false);
});

test("nobody publishes a draft that they have not seen", async () => {
  const { id, revision, code } = await draft("Unseen");
  await team.call("workflows.save", { id, revision, source: code.replace('"one"', '"uno"') });
  await assert.rejects(team.call("workflows.publish", { id, revision }), { code: "conflict" });
  const source = code.replace('"two"', '"dos"');
  await assert.rejects(team.call("workflows.push", { id, revision, source, publish: true }), {
    message: /saved, but not published/,
  });
  assert.equal((await team.call("workflows.get", { id })).publishedVersion, null);
});

test("an editor may push but not publish, and a viewer is not given the webhook", async () => {
  const source = workflowSource("Roles", TWO_VALUES);
  await assert.rejects((await team.member("editor")).publish(source), { code: "forbidden", message: /publisher role/ });
  const { id } = await team.publish(source);
  assert.equal((await (await team.member("viewer")).call("workflows.get", { id })).webhookUrl, null);
});

test("pushing one name at once makes one workflow and one version", async () => {
  const pushed = await Promise.all([1, 2, 3].map(() => team.publish(workflowSource("Once", TWO_VALUES))));
  assert.equal(new Set(pushed.map(({ id, version }) => `${id} ${version}`)).size, 1);
});

test("versions can be listed, compared and restored", async () => {
  const { id } = await team.publish(workflowSource("History", "return 1;"));
  await team.publish(workflowSource("History", "return 2;"));
  assert.deepEqual(
    (await team.call("workflows.versions", { id })).versions.map(({ version }) => version),
    [2, 1],
  );
  assert.equal((await team.call("workflows.diff", { id, from: 1, to: 2 })).changes.length, 1);
  assert.equal((await team.call("workflows.restore", { id, version: 1 })).unpublished, true);
  assert.match(await codeOf(id), /return 1;/);
  assert.equal((await team.call("workflows.restore", { id, version: 2 })).unpublished, false);
});

test("a paused or archived workflow takes no events, and comes back paused", async () => {
  const { id, webhookUrl } = await team.publish(workflowSource("Lifecycle", "return 1;"));
  const send = async () =>
    (await fetch(webhookUrl!, { method: "POST", headers: { "content-type": "application/json" }, body: '{"n":1}' }))
      .status;
  await team.call("workflows.pause", { id });
  assert.ok((await send()) >= 400);
  await team.call("workflows.archive", { id });
  assert.equal((await team.call("workflows.list", { search: "Lifecycle" })).total, 0);
  await assert.rejects(team.call("workflows.publish", { id }), { message: /archived/ });
  assert.equal((await team.call("workflows.unarchive", { id })).status, "paused");
  await team.call("workflows.resume", { id });
  assert.equal(await send(), 202);

  const [listed] = (await team.call("workflows.list", { search: "Lifecycle" })).workflows;
  assert.deepEqual(listed?.recentRuns, ["queued"]);
  await assert.rejects(team.call("workflows.delete", { id }), { message: /runs that have not ended/ });
});

test("a workflow that another calls cannot be deleted from under it", async () => {
  const callee = await team.publish(
    workflowSource("Callee", "return 1;").replace(/triggers\.webhook.*/, "triggers.manual({}),"),
  );
  const caller = await team.publish(workflowSource("Caller", `await workflows.call({ workflow: named("Callee") });`));
  await assert.rejects(team.call("workflows.delete", { id: callee.id }), { message: /"Caller" calls this workflow/ });
  await team.call("workflows.delete", { id: caller.id });
  await team.call("workflows.delete", { id: callee.id });
  await assert.rejects(team.call("workflows.get", { id: callee.id }), { code: "not_found" });
});

test("an export imports as the same code, in either format, however the file was saved", async () => {
  const { id, code } = await draft("Portable", `return { big: 9007199254740993, text: "a\\u0000b" };`);
  for (const format of ["code", "json"] as const) {
    const { content } = await team.call("workflows.export", { id, format });
    const imported = await team.call("workflows.import", { content: `\ufeff${content.replaceAll("\n", "\r\n")}` });
    assert.equal(await codeOf(imported.id), code);
  }
  await assert.rejects(team.call("workflows.import", { content: '{"nodes":[]}' }), {
    message: /not a Heddle workflow/,
  });
});

test("a rehearsal keeps a big integer's digits, runs sandboxed code and calls nothing", async () => {
  const body = `const twice = await code.run({ input: {}, run: async () => 2 * 21 }); ${POST.replace('"hello"', "trigger.body.n")} return twice;`;
  const trigger = { body: { n: 9007199254740993n }, headers: {}, query: {} };
  const { status, calls, output } = await team.call("workflows.rehearse", {
    source: workflowSource("Big", body),
    trigger,
  });
  assert.deepEqual([status, output], ["succeeded", 42]);
  assert.deepEqual(calls.at(-1)?.input.body, { text: 9007199254740993n });
});

test("a misspelt input is refused rather than ignored", async () => {
  await assert.rejects(team.call("keys.create", { name: "k", scope: ["runs:read"] } as never), {
    message: /no input "scope"\. Use these: name, scopes/,
  });
});
