// Our clients against servers that other people wrote, so that a misreading shared with our own stand-ins shows.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createEmulator } from "emulate";
import { findProgram } from "../../../../apps/cli/src/programs/find.ts";
import { open } from "./support.ts";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function emulator(t, service, seed) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { close } = await createEmulator({ service, port, baseUrl: url, seed });
  t.after(close);
  const read = async (path, form?) => {
    const post = form && { method: "POST", body: new URLSearchParams(form) };
    return (await fetch(url + path, { ...post, headers: { authorization: "Bearer token" } })).json();
  };
  return { url, hosts: [`127.0.0.1:${port}`], read };
}

test("Slack, against emulate", async (t) => {
  const users = [
    { name: "bot", email: "bot@example.com" },
    { name: "ana", real_name: "Ana Ruiz", email: "ana@example.com" },
  ];
  const { url, hosts, read } = await emulator(t, "slack", {
    tokens: { token: { login: "bot" } },
    slack: { users, channels: [{ name: "sales" }] },
  });
  const slack = await open(t, "slack", { botToken: "token", apiUrl: `${url}/api/` }, hosts);
  assert.match(await slack.test(), /^Signed in to .* as bot$/);

  const attempt = { idempotencyKey: "first", startedAt: Date.now() };
  const posted = await slack.run("postMessage", { channel: "#sales", text: "Héllo &amp; welcome" }, attempt);
  assert.deepEqual(await slack.reconcile("postMessage", { channel: posted.channel, text: "x" }, attempt), {
    state: "done",
    output: posted,
  });
  await slack.run("reply", { channel: posted.channel, thread: posted.ts, text: "In the thread" });
  const { messages } = await read("/api/conversations.replies", posted);
  assert.deepEqual(
    messages.map(({ text }) => text),
    ["Héllo &amp; welcome", "In the thread"],
  );

  const channel = await slack.run("createChannel", { name: "Acct: Acme" });
  assert.deepEqual(await slack.run("createChannel", { name: "acct-acme" }), channel);
  await assert.rejects(
    slack.run("createChannel", { name: "acct-acme", private: true }),
    /taken by a channel that is archived or public/,
  );
  assert.deepEqual(await slack.run("findAccountChannel", { account: "ACME, Inc." }), channel);

  const ana = await slack.run("findUser", { user: "ana@example.com" });
  for (const user of [ana.id, "ana@example.com"]) await slack.run("invite", { channel: channel.id, user });
  assert.ok((await read("/api/conversations.members", { channel: channel.id })).members.includes(ana.id));
  assert.match((await slack.run("directMessage", { user: "ana@example.com", text: "Hi" })).channel, /^D/);
  assert.equal(await slack.run("findUser", { user: "nobody@example.com" }), null);
  assert.equal(await slack.byId("channel", "C0000GONE1"), null);
});

test("Okta, against emulate", async (t) => {
  const { url, hosts, read } = await emulator(t, "okta", {
    tokens: { token: { login: "admin" } },
    okta: { groups: [{ name: "Sales", type: "OKTA_GROUP" }] },
  });
  const okta = await open(t, "okta", { orgUrl: url, apiToken: "token" }, hosts);
  await okta.test();

  const person = { firstName: "Ana", lastName: "O'Neil", email: "ana+hr@example.com" };
  const user = await okta.run("createUser", person);
  await assert.rejects(okta.run("createUser", person), { outcome: "refused" });
  assert.equal((await okta.reconcile("createUser", person)).output.id, user.id);

  const { groupId } = await okta.run("addToGroup", { user: person.email, group: "sales" });
  assert.deepEqual(
    (await read(`/api/v1/groups/${groupId}/users`)).map(({ id }) => id),
    [user.id],
  );
  await assert.rejects(okta.run("addToGroup", { user: user.id, group: "Sal" }), /no Okta group "Sal".*Sales/);
  for (const reference of [user.id, person.email]) await okta.run("deactivateUser", { user: reference });
  assert.equal((await okta.run("findUser", { user: user.id })).status, "DEPROVISIONED");
});

const MAIL = {
  to: ["ana@example.com"],
  bcc: ["boss@example.com"],
  subject: "Zażółć 😀",
  text: ".\nA line with a dot above it",
};

test("Gmail, against emulate", async (t) => {
  const email = "me@example.com";
  const { url, hosts, read } = await emulator(t, "google", {
    tokens: { token: { login: email } },
    google: { users: [{ email }] },
  });
  const gmail = await open(t, "gmail", { clientId: "id", clientSecret: "secret", apiUrl: url }, hosts, "token");
  assert.equal(await gmail.test(), `Signed in as ${email}`);
  const { messageId } = await gmail.run("send", MAIL);
  const { labelIds, payload } = await read(`/gmail/v1/users/me/messages/${messageId}`);
  assert.ok(labelIds.includes("SENT"));
  assert.partialDeepStrictEqual(payload.headers, [
    { name: "To", value: MAIL.to[0] },
    { name: "Bcc", value: MAIL.bcc[0] },
  ]);
});

test("SMTP, against mailpit", async (t) => {
  const [port, api] = [await freePort(), `127.0.0.1:${await freePort()}`];
  const flags = ["--smtp", `127.0.0.1:${port}`, "--listen", api, "--disable-version-check", "--smtp-disable-rdns"];
  const mailpit = spawn(findProgram("mailpit"), [...flags, "--smtp-allowed-recipients", "@example.com$"], {
    stdio: "ignore",
  });
  t.after(() => mailpit.kill());
  const read = async (path) => (await fetch(`http://${api}/api/v1/${path}`)).json();
  while (!(await read("messages").catch(() => false))) await sleep(20, undefined, { signal: t.signal });

  const config = { host: "127.0.0.1", port, from: "Ops <ops@example.com>" };
  const hosts = [`127.0.0.1:${port}`];
  await assert.rejects(
    (await open(t, "email", config, hosts)).run("send", MAIL),
    /STARTTLS/,
    "it never falls back to clear text",
  );
  await assert.rejects(
    (await open(t, "email", config, [])).run("send", MAIL),
    { outcome: "refused" },
    "the guard covers SMTP",
  );
  assert.equal((await read("messages")).total, 0);

  const smtp = await open(t, "email", { ...config, security: "none" }, hosts);
  const { messageId } = await smtp.run("send", MAIL);
  const { From, To, Bcc, Subject, Text, MessageID } = await read("message/latest");
  assert.deepEqual(
    [From.Name, To.map(({ Address }) => Address), Bcc[0].Address, Subject, Text.trim(), `<${MessageID}>`],
    ["Ops", MAIL.to, MAIL.bcc[0], MAIL.subject, MAIL.text.replace("\n", "\r\n"), messageId],
  );
  await assert.rejects(
    smtp.run("send", { ...MAIL, cc: ["x@elsewhere.example"] }),
    /refused x@elsewhere\.example\. The mail did go to ana@/,
  );
});
