import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { startRelay } from "@heddle/builder/relay/index";
import { replies, REQUEST } from "../../server/test/builder/support/scripted.ts";
import { PASSWORD, startApp } from "./support/app.ts";
import { seriousProblems } from "./support/axe.ts";

let app, relay;
before(async () => {
  relay = await startRelay(({ kind }) => replies[kind]);
  app = await startApp({ HEDDLE_ALLOW_HOSTS: new URL(relay.url).host });
});
after(async () => {
  await app.stop();
  await relay.close();
});

test("with no model, a new user goes from the first page to a run that posts in the demo Slack", async (t) => {
  const { page } = await app.visit(t);
  const started = performance.now();
  await page.goto("/");
  await page.getByLabel("Name").fill("First Admin");
  await page.getByLabel("Email").fill("first@example.com");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.getByRole("button", { name: "Create account" }).click();

  await page.getByRole("button", { name: "Switch on the demo company" }).click();
  await page.getByText("The demo company is on.").waitFor();
  await page
    .getByLabel("What do you want to automate?")
    .fill("when a webhook arrives, post its message to the sales channel");
  await page.keyboard.press("Enter");

  const chat = page.getByRole("region", { name: "Chat" });
  await chat.getByRole("link", { name: "Connect a model" }).waitFor();
  for (const answer of [/^Webhook arrives/, /^Slack: Post a message/, /^#sales\b/, /“message” field/, /^That's all/]) {
    await chat.getByRole("group", { name: "Choices" }).getByRole("button", { name: answer }).first().click();
  }
  await chat.getByRole("article", { name: "Proposal" }).waitFor();
  const canvas = page.getByRole("application", { name: "Canvas" });
  await canvas.getByText("Post to #sales").waitFor();
  const draft = Promise.withResolvers<void>();
  await page.route("**/workflows.get", (route) => draft.promise.then(() => route.continue()));
  await chat.getByRole("button", { name: "Approve", exact: true }).click();
  await chat.getByText(/^Saved to the draft/).waitFor();
  assert.ok(await page.getByRole("button", { name: "Publish" }).isDisabled(), "the old draft cannot be published");
  draft.resolve();

  await page.getByRole("button", { name: "Publish" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
  const address = await page.getByText(/^http:\S+\/hooks\/\S+$/).textContent();

  // The list is open before the webhook is sent, so only a live event can bring the run to it.
  await page.getByRole("link", { name: "Runs", exact: true }).click();
  await page.getByText("No runs yet").waitFor();
  const body = JSON.stringify({ message: "Renewal signed <today> & paid" });
  const sent = await fetch(address, { method: "POST", headers: { "content-type": "application/json" }, body });
  assert.equal(sent.status, 202);
  await page.getByRole("row").filter({ hasText: "Succeeded" }).getByRole("link").click();
  t.diagnostic(`first page to first successful run: ${Math.round(performance.now() - started)} ms`);

  await canvas.getByRole("button", { name: /Post to #sales.*Done/ }).click();
  await page.getByRole("group", { name: "Input" }).getByText("Renewal signed").waitFor();
  await page.getByRole("link", { name: "Demo company" }).click();
  await page.getByRole("log", { name: "Messages in #sales" }).getByText("Renewal signed <today> & paid").waitFor();
});

test("a model connected in Settings makes a proposal that shows its proof, outlasts a reload and can be rejected", async (t) => {
  const { page, call } = await app.signUp(t);
  await call("demo.enable", {});
  await page.goto("/settings/models");
  await page.getByLabel("Provider").selectOption("compatible");
  await page.getByLabel("Server address").fill(relay.url);
  await page.getByLabel("Model", { exact: true }).fill("scripted");
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await page.getByRole("button", { name: "Test", exact: true }).click();
  await page.getByText(/^Answered in/).waitFor();

  await page.getByRole("link", { name: "Home" }).click();
  await page.getByLabel("What do you want to automate?").fill(REQUEST);
  await page.keyboard.press("Enter");
  await page.getByText("What I understood").waitFor();
  await page.getByRole("group", { name: "Choices" }).getByRole("button").first().click();
  const proposal = page.getByRole("article", { name: "Proposal" });
  await proposal.waitFor();

  await page.reload();
  await proposal.getByText("Rehearsed: 2 of 2 as expected").waitFor();
  await proposal.getByText("Only if its total is over 100.").waitFor();
  await proposal.getByText(/model calls · [\d,]+ tokens/).waitFor();
  await proposal.getByRole("button", { name: "A total of 100" }).click();
  await proposal.getByText("Nothing would be sent or changed.").waitFor();
  assert.deepEqual(await seriousProblems(page), []);

  const step = page.getByRole("application", { name: "Canvas" }).getByText("Post to #sales");
  await step.waitFor();
  await page.getByRole("button", { name: "Reject" }).click();
  await step.waitFor({ state: "detached" });
  const id = new URL(page.url()).searchParams.get("id");
  assert.deepEqual((await call("workflows.get", { id })).workflow.steps, []);
});
