import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { newServer } from "../../../../packages/connectors/test/core/mcp-servers.ts";
import { allow } from "../../../server/test/connections/support.ts";
import { eventually } from "../../../server/test/harness.ts";
import { startApp } from "../support/app.ts";
import { workflowSource } from "../support/workflows.ts";
import { bodyOf, editorOn, openEditor } from "./driver.ts";

let app;
before(async () => (app = await startApp()));
after(() => app.stop());

const TALL = { viewport: { width: 1440, height: 2000 } };

test("the onboarding workflow is built by mouse, with no chat and no typed expression, and then runs", async (t) => {
  const { page, call } = await app.signUp(t, TALL);
  await call("demo.enable", {});
  const { id } = await call("workflows.create", { name: "Onboarding" });
  const { open, card, panel, button, option, saved } = editorOn(page, call, id);
  const pick = async (opener, name) => {
    await opener.click();
    await option(name).click();
  };
  const add = (name, where = "Add a step at the end") => pick(button(where), name);
  const choose = (label, name) => pick(panel.getByRole("combobox", { name: label, exact: true }), name);
  const insert = (label, name) => pick(button(new RegExp(`^(Insert data into|Take) ${label}( from data)?$`)), name);
  const takeOffers = async (...labels) => {
    for (const label of labels) await button(new RegExp(`^Use Answers › .* for ${label}$`)).click();
  };

  await open();
  await pick(card("Choose what starts"), /^Form submitted/);
  await panel.getByLabel("Form", { exact: true }).selectOption({ label: "New employee" });

  await add(/^Create a user.*Okta/);
  await takeOffers("First name", "Last name", "Work email");
  await insert("Department", /^Answers › Department/);
  await add(/^Create a user.*Microsoft/);
  await takeOffers("First name", "Last name", "Work email");
  await panel.getByRole("textbox", { name: "Country" }).fill("US");
  await add(/^Assign a licence/);
  await insert("User", /^(User )?id\b/i);
  await choose("Licence", /^Microsoft 365 E3/);

  await add(/^Branch/);
  await choose("What to check", /^Answers › Department/);
  await panel.getByLabel("Value", { exact: true }).selectOption({ label: "Sales" });
  await add(/^Invite to a channel/, "Add a step under “Yes”");
  await choose("Channel", /^#wins/);
  await insert("Person", /^Answers › .*email/i);

  await add(/^Create a user.*Snipe/);
  await takeOffers("First name", "Last name", "Person's email");
  await add(/^Find an available asset/);
  await choose("Category", /^Laptops/);
  await add(/^Check out an asset/);
  await insert("Asset id", /^(Asset )?id\b/i);
  await takeOffers("Person's email");
  await card("Check the asset out").click({ button: "right" });
  await page.getByRole("menuitem", { name: "Wrap in a branch" }).click();
  await choose("What to check", /^All of it/);

  await add(/^Create a checklist/);
  await insert("Request", /› Request id/);
  await panel.getByRole("textbox", { name: "Items 1" }).fill("Issue a building pass to ");
  await insert("Items 1", /^Answers › First name/);

  await button("No problems").waitFor();
  assert.match(
    await saved(),
    /assignLicense\(\{\s*user: microsoft365User\.id,\s*license: named\("Microsoft 365 E3", "/,
  );
  await button("Publish").click();
  await page.getByText("Ready to publish").waitFor();
  await page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
  await page.getByText("Live · v1").waitFor();

  await call("demo.fire", { event: "hire", input: { firstName: "Ines", lastName: "Okoro", department: "Sales" } });
  const finished = async () => (await call("runs.list", { workflowId: id })).runs.find((run) => run.finishedAt);
  await eventually(finished);
  const run = await finished();
  assert.equal(run.status, "succeeded", run.error?.message);
  const { entries } = await call("runs.entries", { id: run.id });
  assert.deepEqual(entries.find(({ step }) => step === "desk.createChecklist").input.items, [
    "Issue a building pass to Ines",
  ]);
  const { arrivals } = await call("demo.arrivals", {});
  for (const system of ["okta", "microsoft365", "snipeIt"]) {
    assert.ok(
      arrivals.some((one) => one.system === system && /ines/i.test(one.title + one.text)),
      system,
    );
  }
  assert.ok(entries.some(({ step, status }) => step === "slack.invite" && status === "succeeded"));
});

test("the onboarding workflow is edited by keyboard alone", async (t) => {
  const { page, call } = await app.signUp(t);
  await call("demo.enable", {});
  const { workflowId: id } = await call("templates.use", { id: "onboard-employee" });
  const { open, card, panel, option, saved } = editorOn(page, call, id);
  const { keyboard } = page;
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  const search = async (words, name) => {
    await page.locator("[cmdk-input]:focus").waitFor();
    await keyboard.type(words);
    await option(name).and(page.locator("[aria-selected=true]")).waitFor();
    await press("Enter");
    await page.locator("[cmdk-input]").waitFor({ state: "detached" });
  };
  const focused = (name) => page.locator(`[aria-label="${name}"]:focus`).waitFor();
  await open();
  const original = await saved();

  await press("Control+k");
  await search("okta account", /^Create an Okta account/);
  await focused("Canvas");
  await press("a");
  await search("post a message", /^Post a message/);
  await panel.getByRole("combobox", { name: "Channel" }).waitFor();
  await focused("Canvas");
  await press("Enter", "Enter");
  await search("general", /^#general/);
  await focused("Channel");
  await press("Tab");
  await keyboard.type("Welcome, ");
  await press("Control+Space");
  await search("first name", /^First name/);
  await focused("Message");
  await keyboard.type("! Ask {{ hire.managerEmail }}");
  await panel.getByText("Hire › Manager's email").waitFor();
  await keyboard.type(".{{ hire.email }}");
  await panel.getByText("Hire › Work email").waitFor();
  await press("Backspace");
  await press("Escape");
  const post =
    'await slack.postMessage\\(\\{ channel: named\\("#general", "\\w+"\\), text: `Welcome, \\$\\{account.firstName\\}! Ask \\$\\{hire.managerEmail\\}.`,? \\}\\);';
  assert.match(bodyOf(await saved()), new RegExp(`\\}\\); ${post} // Add them`));

  await press("Alt+ArrowDown", "b");
  await panel.getByRole("combobox", { name: "What to check" }).waitFor();
  await press("Enter", "Enter");
  await search("job title", /^Job title/);
  await focused("What to check");
  await press("Tab");
  await keyboard.type("contains");
  await press("Tab");
  await keyboard.type("Lead");
  await press("Escape");
  assert.match(
    bodyOf(await saved()),
    new RegExp(`addToGroup\\([^)]*\\); if \\(\\(account.title \\?\\? ""\\).includes\\("Lead"\\)\\) \\{ ${post} \\}`),
  );

  await press("f");
  await card("1 step folded").waitFor();
  await press("Control+c", "ArrowUp", "Control+v");
  await card("contains “Lead”").nth(1).waitFor();
  await press("Shift+ArrowDown", "Shift+ArrowDown");
  await panel.getByText("3 steps selected").waitFor();
  await press("Delete");
  assert.equal(await saved(), original);
  await press("Control+z");
  assert.equal((await saved()).match(/postMessage/g).length, 2);
  await press("Control+Shift+z");
  assert.equal(await saved(), original);
});

test("code is completed and checked as it is typed, and the canvas follows it", async (t) => {
  const visitor = await app.signUp(t);
  const { page, call } = visitor;
  await call("demo.enable", {});
  const trigger = 'triggers.salesforce.recordCreated({ object: "Lead" })';
  const { id, card, option, saved } = await openEditor(visitor, 'await wait.for({ duration: "5m" });', trigger);
  const [{ id: waitId }] = (await call("workflows.get", { id })).workflow.steps;
  await page.getByRole("tab", { name: "Code" }).click();
  await page.locator(".cm-line", { hasText: "wait.for" }).click();
  await page.keyboard.press("End");
  await page.keyboard.type("\nawait slack.postM");
  await option("postMessage").click();
  await page.keyboard.type("({ chan");
  await option("channel").click();
  await page.keyboard.type('named("#sales"), text: trigger.record.Comp');
  await option("Company").waitFor();
  await page.keyboard.type("nay");

  await page.getByRole("button", { name: /^Line \d+.*"Compnay".*"Company"/ }).waitFor();
  assert.equal(await page.locator(".cm-lintRange-error").textContent(), "Compnay");
  await card("Post to #sales").waitFor();

  // Code that cannot be read leaves the draft alone, and waits in its tab, even while its writer is on another page.
  await page.keyboard.type(" +");
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.waitForURL(/\/runs/);
  await page.goBack();
  await page.getByRole("button", { name: "Back to the code" }).click();
  await page.locator(".cm-line", { hasText: "Compnay +" }).click();
  await page.keyboard.press("End");
  for (const key of ["ArrowLeft", "ArrowLeft", "Backspace", "Backspace"]) await page.keyboard.press(key);
  await page.getByRole("tab", { name: "Canvas" }).click();

  await card("Needs a fix").click();
  await page.getByRole("button", { name: /“Company”/ }).click();
  await page.getByRole("button", { name: "No problems" }).waitFor();
  assert.match(await saved(), /text: trigger\.record\.Company \}/);
  assert.equal((await call("workflows.get", { id })).workflow.steps[0].id, waitId);
});

test("steps are dragged in, moved and wired, and a move that would break something says why", async (t) => {
  const visitor = await app.signUp(t, TALL);
  const { page } = visitor;
  const { card, button, option, drag, saved, canvas } = await openEditor(
    visitor,
    'const reply = await http.request({ url: "https://example.com/a" }); const status = reply.status; await wait.for({ duration: "1m" });',
  );
  const order = async () =>
    bodyOf(await saved())
      .match(/http(?=\.)|const status|wait\.for|wait\.until|decision = |if |try /g)
      .join(",");
  const wireOf = (text) => card(text).locator("..").locator("[data-wire]");

  await drag(card("Wait 1 minute"), button("Add a step after the trigger"));
  await page.mouse.up();
  assert.equal(await order(), "wait.for,http,const status");

  await drag(card("Define “status”"), button("Add a step after the trigger"));
  await page.getByRole("status").filter({ hasText: "uses data that would no longer come before it" }).waitFor();
  await page.mouse.up();
  await drag(wireOf("Wait 1 minute"), card("When run by hand"));
  await page.getByRole("status").filter({ hasText: "Nothing can lead into the trigger" }).waitFor();
  await page.mouse.up();
  assert.equal(await order(), "wait.for,http,const status");

  await button("Steps").click();
  await option(/^Wait until/).hover();
  await page.mouse.down();
  const { x, y, width } = await canvas.boundingBox();
  await page.mouse.move(x + width - 60, y + 900, { steps: 3 });
  await page.mouse.up();
  await card("Not connected").waitFor();
  await button("Fit to the screen").click();
  await drag(wireOf("Call https"), card("Not connected"));
  await page.mouse.up();
  assert.equal(await order(), "wait.for,http,wait.until,const status");

  await button("Steps").click();
  await drag(option(/^Ask for approval/), button("Add a step after “Wait 1 minute”"));
  await page.mouse.up();
  assert.match(
    bodyOf(await saved()),
    /decision = await approval.request\(\{\}\); if \(!decision.approved\) \{ return; \} const reply/,
  );

  await button("Fit to the screen").click();
  const [first, last] = [await card("Call https").boundingBox(), await card("Define “status”").boundingBox()];
  await page.keyboard.down("Shift");
  await page.mouse.move(first.x - 20, first.y + 5);
  await page.mouse.down();
  await page.mouse.move(last.x + 40, last.y + 20, { steps: 3 });
  await page.mouse.up();
  await page.keyboard.up("Shift");
  await page.getByRole("button", { name: "Give it an error path" }).click();
  assert.match(bodyOf(await saved()), /try \{ const reply.*wait.until.*const status = reply.status; \} catch/);
});

test("a webhook learns its fields from a sample or a request, and a schedule is set in words", async (t) => {
  const visitor = await app.signUp(t, { timezoneId: "Europe/Warsaw" });
  const { page } = visitor;
  const { card, panel, button, option, saved } = await openEditor(visitor, "return 1;", "triggers.webhook({})");
  await card("When a webhook arrives").click();
  await button("Learn from a sample").click();
  await page
    .getByLabel("Sample", { exact: true })
    .fill('{ "name": "O\'Example", "lines": [{ "sku": "a", "note": null }, { "sku": "b" }] }');
  await button("Use these fields").click();
  await panel.getByText(`-d '{"name":"O'\\''Example"`).waitFor();
  assert.ok(await panel.getByLabel("sku is always there").isChecked());
  assert.ok(!(await panel.getByLabel("note is always there").isChecked()));

  const address = await panel.getByText(/^http:\S+\/hooks\/\S+$/).textContent();
  await fetch(address, { method: "POST", headers: { "content-type": "application/json" }, body: '{"order":7}' });
  await button("Use its fields").click();
  assert.match(await saved(), /order: \{ type: "number"/);
  await button("Replace the address").click();
  await button("Replace it").click();
  await panel.getByText(address, { exact: true }).waitFor({ state: "detached" });

  await button("Change the trigger").click();
  await option(/^On a schedule/).click();
  await panel.getByLabel("Runs", { exact: true }).selectOption({ label: "On chosen days of the week" });
  await button("Thursday").click();
  await panel.getByLabel("At", { exact: true }).fill("07:30");
  assert.match(await saved(), /schedule\(\{ cron: "30 7 \* \* 1,4", timeZone: "Europe\/Warsaw" \}\)/);
  const runs = await panel.getByRole("region", { name: "Next runs" }).getByRole("listitem").allTextContents();
  assert.equal(runs.filter((run) => /^(Monday|Thursday).*07:30$/.test(run)).length, 5);
});

test("a filter's comparisons are picked in words and shown on its card, and publishing asks for a name", async (t) => {
  const { page, call } = await app.signUp(t, TALL);
  await call("demo.enable", {});
  const body = `const found = await salesforce.findRecords({ object: "Opportunity", where: { IsClosed: false, Amount: 5 } });
    for (const deal of found.records) { if (found.records.length > 1) { return deal.StageName; } }`;
  const { id } = await call("workflows.create", { source: workflowSource("Untitled workflow", body) });
  const { open, card, panel, button, option, saved } = editorOn(page, call, id);
  let fetches = 0;
  page.on("request", (request) => (fetches += Number(request.url().endsWith("/catalog.get"))));
  await open();

  await card("Find Opportunity records").click();
  await panel.getByLabel("How to compare Amount").selectOption({ label: "is at least" });
  await button("Add a comparison to Amount").click();
  await panel.getByRole("textbox", { name: "Amount is at most" }).fill("100,000");
  await card("where it is not closed, amount is at least 5 and amount is at most 100,000").waitFor();
  assert.match(await saved(), /Amount: \{ atLeast: 5, atMost: 100_?000 \}/);

  await button("Add a field to Conditions").click();
  await option(/^Close Date/).click();
  await panel.getByLabel("How to compare Close Date").selectOption({ label: "is before" });
  await button("Take Close Date is before from data").click();
  await option(/^The current time/).click();
  await panel.getByText(/^today/).click();
  await page.getByLabel("Change it").selectOption({ label: "Later by" });
  await page.getByRole("dialog").getByLabel("Amount").pressSequentially("30");
  await page.keyboard.press("Escape");
  await card("close date is before 30 days after today").waitFor();
  await saved();
  const { status, error } = await call("workflows.testRun", { id });
  assert.equal(status, "succeeded", error?.message);

  await card("Finish with deal’s stage").click();
  await panel.getByText("Deal › Stage", { exact: true }).waitFor();
  await card("is more than 1").click();
  await panel.getByRole("textbox", { name: "Value" }).fill("");
  await panel.getByText("Fill in the number.").waitFor();
  await panel.getByRole("textbox", { name: "Value" }).fill("2");

  await button("Publish").click();
  await page.getByText("Ready to publish").waitFor();
  await page.getByLabel("Name this workflow").fill("Open deals");
  await page.keyboard.press("Enter");
  await page.getByText("Live · v1").waitFor();
  assert.equal((await call("workflows.get", { id, version: 1 })).workflow.name, "Open deals");
  assert.equal(fetches, 1);
});

test("a tool added to a running MCP server reaches the open palette", async (t) => {
  const visitor = await app.signUp(t);
  const tools = [{ name: "ping" }];
  const server = allow(app.heddle.platform, await newServer(t, tools));
  await visitor.call("connections.create", { connector: "mcp", name: "crm", config: { url: server.url } });
  const { button, option, saved } = await openEditor(visitor, "");
  await button("Add a step at the end").click();
  await option(/^Ping/).waitFor();
  await eventually(() => server.requests.filter(({ body }) => body.includes("subscriptions/listen")).length > 1);

  tools.push({ name: "merge_duplicates" });
  await server.announce();
  await option(/^Merge duplicates/).click();
  assert.match(await saved(), /crm\.mergeDuplicates\(/);
});

test("a step is picked, deleted and put back while a long workflow is all in view", async (t) => {
  const visitor = await app.signUp(t);
  const body = Array.from({ length: 50 }, (_, at) => `await wait.for({ duration: "${at + 1}m" });`).join("");
  const { canvas, button, saved } = await openEditor(visitor, body);
  const cards = canvas.locator("[data-card]");
  await button("Fit to the screen").click();
  await cards.nth(20).click();
  await visitor.page.keyboard.press("Delete");
  await cards.nth(50).waitFor({ state: "detached" });
  assert.doesNotMatch(await saved(), /"20m"/);
  await button("Undo").click();
  await cards.nth(50).waitFor();
});
