import assert from "node:assert/strict";
import { createHmac, generateKeyPairSync, hash } from "node:crypto";
import { test } from "node:test";
import { events, sayInSlack } from "@heddle/demo";
import { SignJWT } from "jose";
import { serve } from "../core/support.ts";
import { open, openDemo } from "./support.ts";

const refused = { outcome: "refused" };

test("Slack's events are verified, and come as the person typed them", async (t) => {
  const { company, receive } = await openDemo(t, "slack");
  const said = await sayInSlack(
    company,
    { name: "Ana", email: "ana@example.com" },
    { channel: "#it", text: "@heddle R&D <5%" },
  );
  const received = await Promise.all(said.deliveries.map(({ headers, body }) => receive(headers, body)));
  const data = { text: "<@U0HEDDLE01> R&D <5%", channel: said.channel, thread: said.ts, isReply: false };
  assert.partialDeepStrictEqual(received, [
    { events: [{ trigger: "messagePosted", data }] },
    { events: [{ trigger: "mentioned", data }] },
  ]);

  const [{ headers, body }] = said.deliveries;
  await assert.rejects(receive(headers, body.replace("5%", "6%")), refused);
  await assert.rejects(receive({}, body), refused);
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() + 301_000 });
  await assert.rejects(receive(headers, body), refused);
});

test("Slack's challenge is answered, and bots and edits start nothing", async (t) => {
  const slack = await open(t, "slack", { botToken: "x", signingSecret: "secret" }, []);
  function send(payload) {
    const [body, time] = [JSON.stringify(payload), Math.floor(Date.now() / 1000)];
    const signature = `v0=${createHmac("sha256", "secret").update(`v0:${time}:${body}`).digest("hex")}`;
    return slack.receive({ "x-slack-request-timestamp": String(time), "x-slack-signature": signature }, body);
  }
  assert.deepEqual((await send({ type: "url_verification", challenge: "abc" })).reply, { challenge: "abc" });
  const event = {
    type: "message",
    user: "U1",
    channel: "C1",
    ts: "1.2",
    text: "See <https://a.example/?x=1&amp;y=2|this>",
  };
  assert.equal((await send({ event_id: "Ev1", event })).events[0].data.text, "See this (https://a.example/?x=1&y=2)");
  assert.equal((await send({ event_id: "Ev3", event: { ...event, subtype: "me_message" } })).events.length, 1);
  for (const more of [{ bot_id: "B1" }, { subtype: "message_changed" }]) {
    assert.deepEqual((await send({ event_id: "Ev2", event: { ...event, ...more } })).events, []);
  }
});

test("Gong's signed webhook must match its body, and keeps a 19-digit id", async (t) => {
  const { publicKey, privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  let status = 200;
  const gong = await serve(t, () => ({
    status,
    json: { callTranscripts: [{ transcript: [{ speakerId: 7, sentences: [{ text: "Hi." }, { text: "Bye." }] }] }] },
  }));
  const key = publicKey.export({ format: "der", type: "spki" }).toString("base64");
  const calls = await open(t, "calls", { accessKey: "a", accessKeySecret: "b", publicKey: key, apiUrl: gong.url }, [
    gong.host,
  ]);
  const body = `{"callData":{"metaData":{"id":5599332235511222771,"started":"2027-01-04T01:00:00-08:00","primaryUserId":"9"},
    "parties":[{"userId":"9","speakerId":"7","name":"Ana","emailAddress":"ana@example.com"}]},"isTest":false}`;
  const signed = async (text, expiry = "5m") => ({
    authorization: await new SignJWT({ body_sha256: hash("sha256", text) })
      .setProtectedHeader({ alg: "RS256" })
      .setExpirationTime(expiry)
      .sign(privateKey),
  });

  assert.partialDeepStrictEqual((await calls.receive(await signed(body), body)).events, [
    {
      key: "5599332235511222771",
      data: {
        host: { name: "Ana" },
        account: null,
        startedAt: "2027-01-04T09:00:00.000Z",
        transcript: "Ana: Hi. Bye.",
      },
    },
  ]);
  for (const headers of [{}, await signed("another body"), await signed(body, "-10m")])
    await assert.rejects(calls.receive(headers, body), refused);
  const trial = body.replace("false", "true");
  assert.deepEqual((await calls.receive(await signed(trial), trial)).events, []);

  status = 404;
  const [kept] = (await calls.receive(await signed(body), body)).events;
  assert.deepEqual([kept.data.transcript, /could not be read/.test(kept.doubt)], ["", true]);
});

test("a plain call webhook needs its signature, and names a field that is missing", async (t) => {
  const calls = await open(t, "calls", { source: "signed webhook", signingSecret: "secret" }, []);
  const send = (call, secret = "secret") => {
    const body = `\uFEFF${JSON.stringify(call)}`;
    return calls.receive(
      { "heddle-signature": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` },
      body,
    );
  };
  const call = {
    id: 12,
    startedAt: "2027-01-04T09:00:00Z",
    host: { name: "Ana", email: "ana@example.com" },
    transcript: "Ana: Hi.",
  };
  assert.equal((await send(call)).events[0].key, "12");
  await assert.rejects(send(call, "guess"), /signature/i);
  await assert.rejects(send({ ...call, transcript: undefined }), /transcript/);
});

test("an Okta user fires once, unless this workflow made them", async (t) => {
  const { company, publish } = await openDemo(t, "okta");
  const { poll, write } = publish("userCreated");
  assert.deepEqual(await poll(), []);
  await events.find(({ name }) => name === "addOktaUser").fire(company, { department: "IT" });
  await write("createUser", { firstName: "Own", lastName: "Work", email: "own@larkspur.example" });
  assert.deepEqual(
    [...(await poll()), ...(await poll())].map(({ user }) => user.login),
    ["jordan.lee@larkspur.example"],
  );
});

const rss = (items, head = "") =>
  `${head}<rss version="2.0"><channel><title>News</title>${items.map((item) => `<item>${item}</item>`).join("")}</channel></rss>`;

test("a feed fires for each new item once, oldest first, whatever identifies it", async (t) => {
  const items = ["<guid>1</guid><title>Old</title>"];
  const site = await serve(t, ({ headers }) => {
    const etag = `"${items.length}"`;
    return headers["if-none-match"] === etag ? { status: 304, text: "" } : { text: rss(items), headers: { etag } };
  });
  const feeds = await open(t, "feeds", {}, [site.host]);
  const { poll } = feeds.publish("newItem", { url: site.url });
  assert.deepEqual([await poll(), await poll()], [[], []]);

  items[0] = "<guid>1</guid><title>Old, with a new title</title>";
  items.unshift(
    "<description>Only &lt;b&gt;words&lt;/b&gt;</description><pubDate>not a date</pubDate>",
    "<title>Only a link</title><link>/a?x=1&amp;y=2</link>",
    "<guid>0</guid><title>From the archive</title><pubDate>Mon, 01 Jan 2001 00:00:00 GMT</pubDate>",
  );
  const found = [...(await poll()), ...(await poll())].map(({ item }) => [item.title, item.link, item.publishedAt]);
  assert.deepEqual(found, [
    ["Only a link", `${site.url}/a?x=1&y=2`, null],
    ["Only words", "", null],
  ]);
});

test("feeds are read as sites really serve them", async (t) => {
  const atom = `<feed xmlns="http://www.w3.org/2005/Atom"><title>Blog</title><entry><id>a</id><title>Café</title>
    <link rel="edit" href="https://a.example/edit"/><link href="https://a.example/1"/><updated>2027-01-04T09:00:00Z</updated></entry></feed>`;
  const laughs = Array.from({ length: 9 }, (_, level) => `<!ENTITY e${level + 1} "${`&e${level};`.repeat(10)}">`).join(
    "",
  );
  const bodies = {
    "/atom": `\uFEFF${atom.replaceAll("\n", "\r\n")}`,
    "/latin": Buffer.from(rss(["<title>Café</title>"], '<?xml version="1.0" encoding="ISO-8859-1"?>'), "latin1"),
    "/empty": rss([]),
    "/entities": rss(["<title>&e9;</title>"], `<!DOCTYPE rss [<!ENTITY e0 "ha">${laughs}]>`),
  };
  const site = await serve(t, ({ path }) => ({ text: bodies[path], headers: { "content-type": "text/xml" } }));
  const feeds = await open(t, "feeds", {}, [site.host]);
  const read = async (path) => (await feeds.run("read", { url: site.url + path })).items;
  assert.partialDeepStrictEqual(await read("/atom"), [
    { title: "Café", link: "https://a.example/1", publishedAt: "2027-01-04T09:00:00.000Z" },
  ]);
  assert.equal((await read("/latin"))[0].title, "Café");
  assert.deepEqual(await read("/empty"), []);
  assert.equal((await read("/entities"))[0].title, "&e9;");
});
