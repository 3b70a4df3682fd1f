import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { startApp } from "./support/app.ts";
import { seriousProblems } from "./support/axe.ts";
import { fillWorkspace } from "./support/busy-workspace.ts";
import { startService } from "./support/service.ts";
import { openSettled } from "./support/settled.ts";

let app, service;
before(async () => {
  service = await startService();
  app = await startApp({ HEDDLE_ALLOW_HOSTS: service.host });
});
after(async () => {
  await app.stop();
  service.stop();
});

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

test("axe finds nothing serious on any page in either theme, and no page logs an error", async (t) => {
  const owner = await app.signUp(t);
  const { page } = owner;
  const filled = await fillWorkspace(owner, service);
  const invitation = await owner.call("members.invite", { email: "other@example.com", role: "viewer" });
  const outside = ["/sign-in", "/sign-up", "/forgot-password", "/reset-password?token=t", "/verify-email", "/consent"];
  const paths = [...Object.values(filled), ...outside, invitation.url, "/settings"];

  const routes = globSync("**/page.tsx", { cwd: new URL("../src/app", import.meta.url) }).map(
    (file) => `/${file.replace(/^\(\w+\)\//, "").replace(/\/?page\.tsx$/, "")}`,
  );
  const visited = new Set(paths.map((path) => new URL(path, app.url).pathname));
  assert.deepEqual(visited, new Set(routes), "every page of the app is in this test");

  const problems = [];
  for (const path of paths) {
    await page.emulateMedia({ colorScheme: "light" });
    await openSettled(page, path);
    problems.push(...(await seriousProblems(page)).map((problem) => `${path}, light: ${problem}`));
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator("html.dark").waitFor();
    // A theme changes colours only.
    const dark = await seriousProblems(page, ["color-contrast", "link-in-text-block"]);
    problems.push(...dark.map((problem) => `${path}, dark: ${problem}`));
  }
  assert.deepEqual(problems, []);
});

test("a workflow is duplicated, exported, archived and imported again from Home", async (t) => {
  const { page, call } = await app.signUp(t);
  await page.goto("/templates");
  await page.getByRole("button", { name: /rain/i }).first().click();
  await page.getByRole("application", { name: "Canvas" }).waitFor();
  const [{ name }] = (await call("workflows.list", {})).workflows;
  await page.getByRole("link", { name: "Home" }).click();

  async function choose(item) {
    await press(page, `More for ${name}`);
    await page.getByRole("menuitem", { name: item }).click();
  }
  await choose("Duplicate");
  await page.getByRole("table").getByRole("link", { name: /copy/i }).waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), choose("Export as code")]);
  await choose("Archive");
  await page.getByRole("link", { name, exact: true }).waitFor({ state: "detached" });

  const buffer = readFileSync(await download.path());
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: download.suggestedFilename(), mimeType: "text/plain", buffer });
  await page.waitForURL("**/workflow?id=*");
  const { code } = await call("workflows.get", { id: new URL(page.url()).searchParams.get("id") });
  assert.equal(code, buffer.toString());
});

test("an uploaded OpenAPI document becomes a connection with steps, and a broken one says why not", async (t) => {
  const { page, call, expectError } = await app.signUp(t);
  const upload = (text) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "api.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await page.goto("/settings/connections?add=openapi");
  await page.getByLabel("Name", { exact: true }).fill("ledger");
  await upload('{"not": "a document"}');
  expectError(/connections\.create/);
  await press(page, "Test and connect");
  await page
    .getByRole("dialog")
    .getByRole("alert")
    .getByText(/OpenAPI/)
    .waitFor();

  const paths = {
    "/ledger": { get: { operationId: "listEntries", responses: { 200: { description: "The entries" } } } },
  };
  await upload(
    JSON.stringify({
      openapi: "3.1.0",
      info: { title: "Ledger", version: "1" },
      servers: [{ url: service.url }],
      paths,
    }),
  );
  await press(page, "Test and connect");
  await page.getByRole("listitem").filter({ hasText: "1 step" }).getByText("Connected").waitFor();
  assert.equal((await call("catalog.search", { query: "ledger list entries" })).results[0].name, "ledger.listEntries");
});

test("an HTTP connection asks only for what its sign-in needs, and forgets what it no longer uses", async (t) => {
  const { page, call } = await app.signUp(t);
  const dialog = page.getByRole("dialog");
  const signInBy = (label) => dialog.getByLabel("Sign-in", { exact: true }).selectOption({ label });
  const connection = async () => (await call("connections.list", {})).connections[0];
  await page.goto("/settings/connections?add=http");
  await dialog.getByLabel("Name", { exact: true }).fill("Ledger");
  await dialog.getByLabel("Address", { exact: true }).fill(service.url);
  assert.equal(await dialog.locator("input[type=password]").count(), 0);
  await signInBy("OAuth, with client credentials");
  await dialog.getByLabel("Client ID").fill("abandoned");
  await signInBy("API key in a header");
  await dialog.getByLabel("Header name").fill("X-Key");
  await dialog.getByLabel("API key", { exact: true }).fill("a test key");
  await press(page, "Test and connect");
  await dialog.waitFor({ state: "detached" });
  assert.deepEqual((await connection()).config, { baseUrl: service.url, auth: "header", keyName: "X-Key" });

  await press(page, "More for HTTP · Ledger");
  await page.getByRole("menuitem", { name: "Settings and access" }).click();
  await signInBy("No sign-in");
  await press(dialog, "Save");
  await dialog.waitFor({ state: "detached" });
  const { config, stored } = await connection();
  assert.deepEqual({ config, stored }, { config: { baseUrl: service.url, auth: "none" }, stored: [] });
});

test("the service desk takes a new form, and a request made with it", async (t) => {
  const { page, call } = await app.signUp(t);
  await page.goto("/desk?tab=forms");
  await press(page, "New form");
  await page.getByLabel("Name").fill("Café order");
  await page.getByLabel("Label").fill("How many?");
  await page.getByLabel("Type").selectOption("number");
  await press(page, "Save");
  await press(page, "Fill in Café order");
  await page.getByLabel("How many?").fill("0");
  await press(page, "Submit");

  await page.getByRole("tab", { name: "Requests" }).click();
  await page.getByRole("button", { name: /Café order/ }).click();
  await page.getByRole("dialog").getByLabel("Status").selectOption("done");
  await press(page, "Save");
  await page.getByRole("cell", { name: "Done" }).waitFor();
  const [{ form, answers }] = (await call("desk.listRequests", {})).requests;
  assert.deepEqual({ form, answers }, { form: "cafeOrder", answers: { howMany: 0 } });
});
