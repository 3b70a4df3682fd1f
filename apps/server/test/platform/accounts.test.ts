import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { isLocalOnly } from "@heddle/platform/auth/origins";
import { sweepCredentials } from "@heddle/platform/auth/sweep";
import { type Heddle, rpcClient, startHeddle } from "../harness.ts";
import { listen, PASSWORD, visitor } from "../visitor.ts";
import { startIdentityProvider } from "./identity-provider.ts";
import { startInbox } from "./inbox.ts";

let heddle: Heddle;
let inbox: Awaited<ReturnType<typeof startInbox>>;
let provider: Awaited<ReturnType<typeof startIdentityProvider>>;
let owner: ReturnType<typeof visitor>;

before(async () => {
  [inbox, provider] = await Promise.all([startInbox(), startIdentityProvider()]);
  const env = { HEDDLE_SIGN_UP: "invited", HEDDLE_SMTP_URL: inbox.smtpUrl, HEDDLE_PROXY_HOPS: "1", ...provider.env };
  heddle = await startHeddle({ roles: ["web"], env });
  owner = visitor(heddle.url);
});
after(() => Promise.all([heddle.stop(), inbox.stop(), provider.stop()]));

async function join(email: string, role: "viewer" | "editor" | "admin") {
  const { url } = await owner.call("members.invite", { email, role });
  const person = visitor(heddle.url);
  assert.equal((await person.signUp(email, { "heddle-invitation": new URL(url).searchParams.get("id")! })).status, 200);
  return { ...person, userId: (await person.session()).user.id as string };
}

async function signInWithProvider(claims: { sub: string; email: string; email_verified: boolean }) {
  const person = visitor(heddle.url);
  const started = await person.send("/api/auth/sign-in/social", { provider: "oidc", callbackURL: "/" });
  await person.send(provider.approve(started.location, claims));
  return (await person.session()).user;
}

test("the first account is free and lands in a workspace; then sign-up takes an invitation", async () => {
  assert.deepEqual((await owner.session()).auth.signUpOpen, true);
  await owner.signUp("owner@example.com");
  const [session] = await Promise.all([owner.session(), owner.session(), owner.session()]);
  assert.deepEqual([session.role, session.auth.signUpOpen], ["owner", false]);
  assert.equal((await owner.session()).workspaces.length, 1);

  await owner.call("members.invite", { email: "expected@example.com", role: "viewer" });
  for (const email of ["stranger@example.com", "expected@example.com"]) {
    assert.match((await visitor(heddle.url).signUp(email)).json.message, /by invitation/);
  }
});

test("sign-up is open by default only where no other machine can reach the server", () => {
  assert.equal(isLocalOnly({ host: "127.0.0.1", publicUrl: "http://127.0.0.1:3000" }), true);
  assert.equal(isLocalOnly({ host: "0.0.0.0", publicUrl: "http://localhost:3000" }), false);
  assert.equal(isLocalOnly({ host: "127.0.0.1", publicUrl: "https://heddle.example.com" }), false);
});

test("the mailed link confirms an address", async () => {
  await owner.send(await inbox.link("owner@example.com", "Confirm"));
  assert.equal((await owner.session()).user.emailVerified, true);
});

test("an invitation is mailed, works once, and only for its address", async () => {
  await owner.call("members.invite", { email: " Guest@Example.com ", role: "editor" });
  const id = new URL(await inbox.link("guest@example.com", "invited")).searchParams.get("id")!;
  assert.equal((await owner.send("/api/invitation/accept", { id })).status, 403);

  const guest = visitor(heddle.url);
  assert.equal((await guest.send(`/api/invitation?id=${id}`)).json.role, "editor");
  await guest.signUp("guest@example.com", { "heddle-invitation": id });
  const session = await guest.session();
  assert.deepEqual([session.role, session.workspace.id], ["editor", (await owner.session()).workspace.id]);
  assert.equal((await guest.send(`/api/invitation?id=${id}`)).status, 404);
});

test("a reset sets a new password once, and ends every session", async () => {
  const person = await join("forgetful@example.com", "viewer");
  const elsewhere = visitor(heddle.url);
  await elsewhere.send("/api/auth/request-password-reset", {
    email: "forgetful@example.com",
    redirectTo: "/reset-password",
  });
  const { location } = await elsewhere.send(await inbox.link("forgetful@example.com", "Reset"));
  const reset = {
    token: new URL(location, heddle.url).searchParams.get("token"),
    newPassword: "another long password",
  };
  assert.equal((await elsewhere.send("/api/auth/reset-password", reset)).status, 200);
  assert.equal((await elsewhere.send("/api/auth/reset-password", reset)).status, 400);
  assert.equal((await person.session()).user, null);
  assert.equal((await elsewhere.signIn("forgetful@example.com", reset.newPassword)).status, 200);
});

test("OIDC signs in an invited or confirmed address that the provider vouches for, and nobody else", async () => {
  await owner.call("members.invite", { email: "staff@example.com", role: "viewer" });
  assert.equal(await signInWithProvider({ sub: "1", email: "uninvited@example.com", email_verified: true }), null);
  assert.equal(await signInWithProvider({ sub: "2", email: "owner@example.com", email_verified: false }), null);
  assert.equal(
    (await signInWithProvider({ sub: "3", email: "staff@example.com", email_verified: true })).email,
    "staff@example.com",
  );
  const linked = await signInWithProvider({ sub: "4", email: "owner@example.com", email_verified: true });
  assert.equal(linked.id, (await owner.session()).user.id);
});

test("wrong passwords are throttled for that address, without locking the person out", async () => {
  for (let tries = 0; ; tries++) {
    const guesser = visitor(heddle.url, { "x-forwarded-for": `198.51.100.${tries}, 192.0.2.1` });
    const { status, headers } = await guesser.signIn("owner@example.com", "not the password");
    assert.equal(status, tries < 10 ? 401 : 429);
    if (headers.has("retry-after")) break;
  }
  assert.equal((await visitor(heddle.url).signIn("owner@example.com", PASSWORD)).status, 200);
});

test("the checks on a sign-in request hold however its media type is written", async () => {
  const guesser = visitor(heddle.url, { "x-forwarded-for": "192.0.2.2" });
  const guess = { email: "nobody@example.com", password: "not the password" };
  for (let tries = 0; tries < 10; tries++) await guesser.signIn(guess.email, guess.password);
  for (const type of ["Application/JSON", "APPLICATION/JSON; charset=utf-8"]) {
    assert.equal((await guesser.send("/api/auth/sign-in/email", guess, { "content-type": type })).status, 429, type);
    const client = { redirect_uris: [heddle.url], jwks_uri: heddle.url };
    const { json } = await guesser.send("/api/auth/oauth2/register", client, { "content-type": type });
    assert.match(json.error.message, /jwks_uri: not supported/);
  }
  assert.equal((await guesser.send("/api/auth/sign-in/email", guess, { "content-type": "text/plain" })).status, 415);
});

test("revoking a key revokes the keys that were made with it", async () => {
  const team = await heddle.workspace();
  const withKey = ({ token }: { token: string }) => rpcClient(heddle.url, { authorization: `Bearer ${token}` });
  const parent = await team.call("keys.create", { name: "Parent" });
  const child = await withKey(parent)("keys.create", { name: "Child" });
  const grandchild = await withKey(child)("keys.create", { name: "Grandchild" });
  await team.call("keys.revoke", { id: parent.id });
  for (const key of [child, grandchild])
    await assert.rejects(withKey(key)("workspace.get"), { code: "unauthenticated" });
  assert.equal((await team.call("keys.list")).keys.length, 1);
});

test("another site cannot act with a person's cookie, and a cookie cannot be forged", async () => {
  const foreign: Record<string, string>[] = [
    { origin: "https://example.com" },
    { origin: "null" },
    { origin: "http://127.0.0.1:1" },
  ];
  for (const headers of foreign) {
    for (const path of ["/api/rpc/workspace.rename", "/api/session/workspaces", "/api/auth/update-user"]) {
      assert.equal((await owner.send(path, { name: "Taken" }, headers)).status, 403, path);
    }
  }
  const unsigned = owner.cookie().replace(/\.[^.;]*(;|$)/, ".AAAA$1");
  await assert.rejects(rpcClient(heddle.url, { cookie: unsigned })("workspace.get"), { code: "unauthenticated" });
});

test("a key expires, can be revoked, and never exceeds its maker or their present role", async () => {
  const admin = await join("admin@example.com", "admin");
  const withKey = (token: string) => rpcClient(heddle.url, { authorization: `Bearer ${token}` });
  const key = await admin.call("keys.create", { name: "Script", expiresInDays: 1 });
  await assert.rejects(admin.call("keys.create", { name: "More", scopes: ["workspace:delete"] }), {
    code: "forbidden",
  });
  const child = await withKey(key.token)("keys.create", { name: "Child", expiresInDays: 300 });
  assert.equal(child.expiresAt, key.expiresAt);

  await assert.rejects(admin.call("members.invite", { email: "friend@example.com", role: "owner" }), {
    code: "forbidden",
  });
  await assert.rejects(admin.call("members.update", { userId: admin.userId, role: "owner" }), { code: "forbidden" });
  const { url: wayBack } = await admin.call("members.invite", { email: "friend@example.com", role: "admin" });
  await owner.call("members.update", { userId: admin.userId, role: "viewer" });
  await assert.rejects(withKey(key.token)("workflows.create", {}), { message: /yours is viewer/ });
  assert.equal((await admin.send(`/api/invitation${new URL(wayBack).search}`)).status, 404);

  await heddle.platform.db.systemClient.apiKey.update({ where: { id: child.id }, data: { expiresAt: new Date() } });
  await assert.rejects(withKey(child.token)("workspace.get"), { code: "unauthenticated" });

  const stream = await listen(heddle.url, "workflows", { authorization: `Bearer ${key.token}` });
  await owner.call("keys.revoke", { id: key.id });
  assert.equal(await stream.next(), undefined);
  await assert.rejects(withKey(key.token)("workspace.get"), { code: "unauthenticated" });
});

test("the last owner cannot leave, and every change is in the audit log", async () => {
  await assert.rejects(owner.call("members.leave"), { message: /needs an owner/ });
  const { entries } = await owner.call("audit.list", { limit: 200 });
  const actions = new Set(entries.map(({ action }) => action));
  assert.deepEqual([...actions].sort(), [
    "keys.create",
    "keys.revoke",
    "members.invite",
    "members.join",
    "members.update",
    "workspace.create",
  ]);
  assert.doesNotMatch(JSON.stringify(entries), /hdl_|invitation\?id/);
  const page = await owner.call("audit.list", { limit: 2 });
  assert.equal((await owner.call("audit.list", { cursor: page.nextCursor! })).entries[0]?.id, entries[2]?.id);
});

test("malformed account fields, and a client's key address, are refused", async () => {
  assert.equal((await owner.send("/api/auth/update-user", { name: null })).status, 400);
  assert.equal((await owner.send("/api/auth/oauth2/consent", { accept: true, oauth_query: ["a"] })).status, 400);
  const client = { redirect_uris: [heddle.url], token_endpoint_auth_method: "private_key_jwt", jwks_uri: heddle.url };
  assert.match((await owner.send("/api/auth/oauth2/register", client)).json.error.message, /jwks_uri: not supported/);
});

test("the sweep removes expired sessions, and leaves live ones", async () => {
  const { session } = heddle.platform.db.systemClient;
  const others = { userId: { not: (await owner.session()).user.id } };
  assert.ok((await session.updateMany({ where: others, data: { expiresAt: new Date(0) } })).count > 0);
  await sweepCredentials(heddle.platform);
  assert.equal(await session.count({ where: others }), 0);
  assert.ok((await owner.session()).user);
});

test("a tab stays in its own workspace when another tab switches", async () => {
  const first = (await owner.session()).workspace.id;
  const { id: second } = (await owner.send("/api/session/workspaces", { name: "Second" })).json;
  assert.equal((await owner.call("workspace.get")).id, second);
  assert.equal((await owner.send("/api/rpc/workspace.get", {}, { "heddle-workspace": first })).json.id, first);
  const other = await heddle.workspace();
  assert.equal((await owner.send("/api/rpc/workspace.get", {}, { "heddle-workspace": other.tenantId })).status, 403);
  assert.equal((await owner.send("/api/session/workspace", { id: other.tenantId })).status, 403);
});

test("sessions outlive a restart, and an operator can demand a confirmed address", async () => {
  await heddle.restart({ HEDDLE_SIGN_UP: "open", HEDDLE_REQUIRE_VERIFIED_EMAIL: "true" });
  assert.ok((await owner.session()).user);
  const person = visitor(heddle.url);
  await person.signUp("new@example.com");
  assert.equal((await person.session()).user, null);
  assert.equal((await person.signIn("new@example.com")).status, 403);
  await person.send(await inbox.link("new@example.com", "Confirm"));
  assert.equal((await person.signIn("new@example.com")).status, 200);
});
