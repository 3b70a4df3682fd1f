import assert from "node:assert/strict";
import { hash } from "node:crypto";
import { after, before, test } from "node:test";
import { rpcClient } from "../../server/test/harness.ts";
import { startIdentityProvider } from "../../server/test/platform/identity-provider.ts";
import { startInbox } from "../../server/test/platform/inbox.ts";
import { PASSWORD, startApp } from "./support/app.ts";
import { seriousProblems } from "./support/axe.ts";
import { startService } from "./support/service.ts";
import { runUntil, workflowSource } from "./support/workflows.ts";

let app, inbox, provider, service;
before(async () => {
  [inbox, provider, service] = await Promise.all([startInbox(), startIdentityProvider(), startService()]);
  app = await startApp({ HEDDLE_SMTP_URL: inbox.smtpUrl, HEDDLE_ALLOW_HOSTS: service.host, ...provider.env });
});
after(async () => {
  await app.stop();
  await Promise.all([inbox.stop(), provider.stop(), service.stop()]);
});

const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();

async function signIn(page, email, password) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, "Sign in");
}

test("an address is confirmed and a forgotten password replaced, through the links in the mail", async (t) => {
  const { page, email, expectError } = await app.signUp(t);
  await page.goto(await inbox.link(email, "Confirm"));
  await page.getByText("Your email is confirmed").waitFor();
  await page.context().clearCookies();

  await page.goto("/forgot-password");
  await page.getByLabel("Email").fill(email);
  await press(page, "Send the link");
  await page.goto(await inbox.link(email, "password"));
  await page.getByLabel("New password").fill("another long password");
  await press(page, "Change password");
  await page.getByText("Your password is changed.").waitFor();

  await page.goto("/settings/keys");
  expectError(/401.*sign-in/);
  await signIn(page, email, PASSWORD);
  await page.getByRole("alert").getByText("Invalid email or password").waitFor();
  await signIn(page, email, "another long password");
  await page.getByRole("heading", { name: "API keys" }).waitFor();
});

test("an invited viewer joins, and is offered nothing that their role cannot do", async (t) => {
  const owner = await app.signUp(t);
  const { runId } = await runUntil(owner, "failed", workflowSource("Broken", 'throw new Error("No");'));
  await owner.page.goto("/settings/members");
  await press(owner.page, "Invite");
  const dialog = owner.page.getByRole("dialog");
  await dialog.getByLabel("Email").fill("viewer@example.com");
  await dialog.getByLabel("Role").selectOption("viewer");
  await press(dialog, "Invite");

  const { page } = await app.visit(t);
  await page.goto(await dialog.locator("code").textContent());
  await page.getByLabel("Name").fill("A Viewer");
  await page.getByLabel("Password").fill(PASSWORD);
  assert.deepEqual(await seriousProblems(page), []);
  await press(page, "Create account and join");

  const offered = () =>
    page
      .getByRole("main")
      .getByRole("button", { name: /New workflow|Import|Resume|Mend|Dismiss|Invite|^Test$/ })
      .count();
  await page.getByRole("link", { name: "Broken" }).waitFor();
  assert.equal(await offered(), 0);
  await page.goto(`/run?id=${runId}`);
  await page.getByRole("region", { name: "Timeline" }).waitFor();
  assert.equal(await offered(), 0);
  await page.goto("/settings/audit");
  await page.getByText("Only admins can see this").waitFor();
});

test("an assistant's sign-in passes through the consent page, which can withhold a scope", async (t) => {
  const { page, email } = await app.signUp(t);
  await page.context().clearCookies();
  const redirect_uri = `${service.url}/callback`;
  const registration = { client_name: "Helper", redirect_uris: [redirect_uri], token_endpoint_auth_method: "none" };
  const { client_id } = await (await page.request.post("/api/auth/oauth2/register", { data: registration })).json();
  const code_verifier = "v".repeat(50);
  const common = { client_id, redirect_uri, resource: `${app.url}/mcp` };
  const challenge = { code_challenge: hash("sha256", code_verifier, "base64url"), code_challenge_method: "S256" };
  const query = { ...common, ...challenge, response_type: "code", scope: "workflows:read workflows:publish" };
  await page.goto(`/api/auth/oauth2/authorize?${new URLSearchParams(query)}`);
  await signIn(page, email, PASSWORD);

  await page.getByRole("heading", { name: /^Let Helper use/ }).waitFor();
  assert.deepEqual(await seriousProblems(page), []);
  await page.getByLabel(/^Publish/).uncheck();
  await press(page, "Allow");
  await page.waitForURL(`${redirect_uri}*`);
  const code = new URL(page.url()).searchParams.get("code");
  const form = { ...common, code, code_verifier, grant_type: "authorization_code" };
  const reply = await fetch(`${app.url}/api/auth/oauth2/token`, { method: "POST", body: new URLSearchParams(form) });
  assert.equal((await reply.json()).scope, "workflows:read");
});

test("single sign-on lands in a workspace, where a key is made and revoked", async (t) => {
  const { page } = await app.visit(t);
  await page.route(`${provider.env.HEDDLE_OIDC_ISSUER}/authorize*`, (route) => {
    const claims = { sub: "staff-1", email: "staff@example.com", email_verified: true };
    return route.fulfill({ status: 302, headers: { location: provider.approve(route.request().url(), claims) } });
  });
  await page.goto("/settings/keys");
  await press(page, "Continue with single sign-on");
  await press(page, "New key");
  await page.getByLabel("Name").fill("Reports");
  await page.getByLabel("It may").selectOption("read");
  await press(page, "Create");
  const call = rpcClient(app.url, { authorization: `Bearer ${await page.locator("code").textContent()}` });
  await call("workflows.list");
  await assert.rejects(call("workflows.create"), { code: "forbidden" });

  await press(page, "Done");
  await page.locator("button:focus", { hasText: "New key" }).waitFor();
  await press(page, "Revoke Reports");
  await press(page.getByRole("dialog"), "Revoke");
  await page.getByText("No keys yet").waitFor();
  await assert.rejects(call("workflows.list"), { code: "unauthenticated" });
});
