import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startRelay } from "@heddle/builder/relay/index";
import { toExpression } from "@heddle/language";
import { replies, REQUEST } from "../../../server/test/builder/support/scripted.ts";
import { startApp } from "../support/app.ts";
import { seriousProblems } from "../support/axe.ts";
import { bodyOf, editorOn, openEditor } from "./driver.ts";

let app, relay;
before(async () => {
  relay = await startRelay(({ kind }) => replies[kind]);
  app = await startApp({ HEDDLE_MODEL_URL: relay.url, HEDDLE_MODEL_KEY: "none", HEDDLE_MODEL: "scripted" });
});
after(async () => {
  await app.stop();
  await relay.close();
});

const ORDER =
  'triggers.webhook({ body: { type: "object", properties: { total: { type: "number" } }, required: ["total"] } })';
const LARGE_ORDERS =
  'if (trigger.body.total > 100) { await slack.postMessage({ channel: named("#sales"), text: `Order of ${trigger.body.total}` }); }';

async function signUpWithDemo(t, options?) {
  const visitor = await app.signUp(t, options);
  await visitor.call("demo.enable", {});
  return visitor;
}

test("a proposal shows as a diff on the canvas, and one undo reverts it once it is approved", async (t) => {
  const { page, call } = await signUpWithDemo(t);
  const { id } = await call("workflows.create", { name: "From the chat" });
  const { open, card, button, saved } = editorOn(page, call, id);
  await open();
  const original = await saved();
  const chat = page.getByRole("region", { name: "Chat" });
  await chat.getByLabel("Message", { exact: true }).fill(REQUEST);
  await page.keyboard.press("Enter");
  await chat.getByRole("button", { name: /^Yes/ }).click();
  await card("Post to #sales").getByText("Added").waitFor();
  assert.equal((await call("workflows.get", { id })).code, original);

  await chat.getByRole("button", { name: "Approve" }).click();
  await page.getByText("The change is in the draft.").waitFor();
  const approved = await saved();
  assert.match(approved, /total > 100/);
  await page.getByRole("tabpanel").getByRole("button", { name: "Undo" }).click();
  await card("Choose what starts").waitFor();
  assert.equal(await saved(), original);
  await button("Redo").click();
  assert.equal(await saved(), approved);
});

test("two editors' changes are merged, a clash is put to the person, and an outage loses nothing", async (t) => {
  const visitor = await signUpWithDemo(t);
  const { page, call, expectError } = visitor;
  expectError(/409|ERR_/);
  const { id, card, panel, button, saved } = await openEditor(
    visitor,
    'await slack.postMessage({ channel: named("#sales"), text: "Hello" }); await wait.for({ duration: "1m" });',
  );
  const [post, wait] = (await call("workflows.get", { id })).workflow.steps;
  const theirs = (node, key, value) =>
    call("workflows.edit", { id, edits: [{ op: "update", id: node.id, input: [key], value: toExpression(value) }] });
  const message = panel.getByRole("textbox", { name: "Message" });
  await card("Post to #sales").click();

  await message.fill("Mine");
  await theirs(wait, "duration", "2h");
  await card("Wait 2 hours").waitFor();
  assert.match(await saved(), /"Mine".*"2h"/s);
  await button("Undo").click();
  assert.match(await saved(), /"Hello".*"2h"/s);

  await page.route("**/workflows.save", (route) => route.abort());
  await message.fill("Mine again");
  await page.getByText("Your latest changes are not saved").waitFor();
  await theirs(post, "text", "Theirs");
  await theirs(wait, "duration", "3h");
  await page.getByRole("region", { name: "Their change" }).getByText("“Theirs”").waitFor();
  await page.getByRole("region", { name: "Your change" }).getByText("“Mine again”").waitFor();
  await page.unrouteAll();
  assert.match((await call("workflows.get", { id })).code, /"Theirs"/);
  await button("Keep mine").click();
  assert.match(await saved(), /"Mine again".*"3h"/s);
});

test("a rehearsal is kept as a test that guards publishing, and a version is compared and restored", async (t) => {
  const visitor = await signUpWithDemo(t);
  const { page, call } = visitor;
  const { id, card, panel, button, saved } = await openEditor(visitor, LARGE_ORDERS, ORDER);
  const dialog = page.getByRole("dialog");
  async function publish(version) {
    await dialog.getByText("Ready to publish").waitFor();
    await dialog.getByRole("button", { name: "Publish" }).click();
    await page.getByText(`Live · v${version}`).waitFor();
  }

  await button("Test").click();
  await panel.getByLabel("Total").fill("250");
  await button("Rehearse").click();
  await card("Post to #sales").getByText("Would run").waitFor();
  await panel.getByRole("list", { name: "Calls" }).getByText("Order of 250").waitFor();
  await button("Keep as a test").click();
  await dialog.getByLabel("What it shows").fill("A large order is posted");
  await button("Keep it").click();
  await panel.getByRole("img", { name: "Passes" }).waitFor();
  await button("Publish").click();
  await publish(1);
  const first = bodyOf(await saved());

  await call("runs.start", { workflowId: id, input: { total: 700 }, wait: true });
  await card("is more than 100").click();
  await panel.getByRole("textbox", { name: "Value" }).fill("500");
  await button("Publish").click();
  await dialog.getByRole("list", { name: "Problems" }).getByText("A large order is posted").waitFor();
  await dialog.getByRole("list", { name: "Changes" }).getByRole("insertion").getByText("more than 500").waitFor();
  assert.ok(await dialog.getByRole("button", { name: "Publish" }).isDisabled());

  await dialog.getByRole("button", { name: "Saved tests" }).click();
  await panel.getByRole("option", { name: /^The event of/ }).waitFor({ state: "attached" });
  await panel.getByLabel("Start from").selectOption({ index: 1 });
  await button("Test with real data").click();
  await panel.getByText("Order of 700").waitFor();
  await button(/^Delete the test/).click();
  await button("Publish").click();
  await publish(2);

  await button("More about this workflow").click();
  await page.getByRole("menuitem", { name: "Versions" }).click();
  await panel.getByRole("button", { name: /^Version 1/ }).click();
  await dialog.getByRole("deletion").getByText("more than 100").waitFor();
  await button("Restore version 1").click();
  assert.equal(bodyOf(await saved()), first);

  await button("Run now").click();
  await dialog.getByLabel("Total").fill("900");
  await button("Run").click();
  await page.waitForURL(/\/run\?id=/);
  assert.equal((await call("runs.get", { id: new URL(page.url()).searchParams.get("id") })).event.body.total, 900);
});

test("a rehearsal takes a pasted reply, or a failure, as a step's answer, and publishing lists each warning once", async (t) => {
  const visitor = await app.signUp(t);
  const { page } = visitor;
  const body = `const reply = await http.request({ url: "https://example.com" });
    await http.request({ method: "POST", url: "https://example.com", body: \`\${reply.body.state} \${trigger.a} \${trigger.b}\` });`;
  const trigger =
    'triggers.manual({ input: { type: "object", properties: { a: { type: "string" }, b: { type: "string" } } } })';
  const { panel, button } = await openEditor(visitor, body, trigger);
  const verdict = panel.getByRole("status");
  const answer = panel.getByLabel("In the test, “Send an HTTP request”");
  await button("Test").click();
  await button("Rehearse").click();
  await verdict.getByText(/^Reply’s body’s state was empty/).waitFor();

  await button("The steps’ answers").click();
  await answer.selectOption({ label: "Answers with what I give" });
  await button("Paste a reply").click();
  await page.getByLabel("Sample", { exact: true }).fill('{ "state": "booked" }');
  await button("Use this reply").click();
  await button("Rehearse").click();
  await panel
    .getByRole("list", { name: "Calls" })
    .getByText(/^booked /)
    .waitFor();
  await answer.selectOption({ label: "Fails" });
  await button("Rehearse").click();
  await verdict.getByText("This test made the step fail.").waitFor();

  await button("Publish").click();
  const warnings = page.getByRole("dialog").getByText(/may be missing/);
  await warnings.first().waitFor();
  assert.deepEqual(
    (await warnings.allTextContents()).map((text) => text.split(" may ")[0]),
    ["The event’s a", "The event’s b"],
  );
});

test("when a field that a live workflow uses is renamed, the editor flags it and offers the repair", async (t) => {
  const visitor = await app.signUp(t);
  const { page, call } = visitor;
  const field = (key, label) => call("desk.saveField", { key, label, type: "text", required: false, options: [] });
  await field("costCentre", "Budget line");
  const { id, button, saved } = await openEditor(
    visitor,
    "return trigger.request.fields.costCentre;",
    "triggers.desk.requestCreated({})",
  );
  await call("workflows.publish", { id });
  await call("desk.remove", { kind: "field", id: "costCentre" });
  await field("costCenter", "Budget");
  await page.getByText("the live version no longer fits it").waitFor();
  await page.getByText(/^In “Finish with .*has no field “Budget line”/).waitFor();
  await button("Show the problems").click();
  await button("Use “Budget”").click();
  assert.match(await saved(), /fields\.costCenter/);
});

test("axe finds nothing serious in the editor's panels, pickers, tabs and dialogs, in either theme", async (t) => {
  const visitor = await signUpWithDemo(t);
  const { page } = visitor;
  const { card, panel, button, option } = await openEditor(
    visitor,
    `${LARGE_ORDERS} await email.send({ to: [] });`,
    ORDER,
  );
  const problems = [];
  async function scan(ready) {
    await ready.waitFor();
    problems.push(...(await seriousProblems(page)));
    for (const colorScheme of ["dark", "light"]) {
      await page.emulateMedia({ colorScheme });
      await page.locator(`html.${colorScheme}`).waitFor();
      if (colorScheme === "dark") problems.push(...(await seriousProblems(page, ["color-contrast"])));
    }
  }
  await card("When a webhook arrives").click();
  await scan(button("Copy the command"));
  await card("is more than 100").click();
  await button("Insert data into Value").click();
  await scan(option(/Total/));
  await page.keyboard.press("Escape");
  await card("Needs a fix").click();
  await button("Steps").click();
  await scan(option(/^Branch/));
  await page.keyboard.press("Escape");
  await button("Test").click();
  await button("Rehearse").click();
  await page.getByRole("tab", { name: "Outline" }).click();
  await scan(panel.getByText("It would fail"));
  await page.getByRole("tab", { name: "Code" }).click();
  await scan(page.locator(".cm-lintRange-error").first());
  await button("Publish").click();
  await scan(page.getByText("to fix first"));
  assert.deepEqual(problems, []);
});
