import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as fc from "fast-check";
import { allowKey, classifyAddress, normalizeHost, permittedAddresses } from "../../src/guard/classify.ts";
import { createGuard } from "../../src/index.ts";
import { serve } from "./support.ts";

const kindOf = (spelling) => classifyAddress(normalizeHost(spelling));

function guardFor(t, allowHosts, options) {
  const guard = createGuard({ allowHosts, ...options });
  t.after(() => guard.close());
  return guard;
}

test("classifies addresses however they are spelt", () => {
  const kinds = {
    loopback: [
      "127.0.0.1",
      "127.1",
      "2130706433",
      "0x7f.0.0.1",
      "0177.0.0.1",
      "127.0.0.1.",
      "①②⑦.0.0.1",
      "[::1]",
      "0:0:0:0:0:0:0:1",
      "[::ffff:127.0.0.1]",
      "::ffff:7f00:1",
    ],
    private: ["10.0.0.1", "172.31.255.255", "192.168.1.1", "100.100.100.200", "fd00:ec2::254", "::ffff:10.0.0.1"],
    "link-local": ["169.254.169.254", "0xa9fea9fe", "fe80::1"],
    reserved: [
      "0",
      "0.0.0.0",
      "::",
      "224.0.0.1",
      "255.255.255.255",
      "198.18.0.1",
      "192.0.0.192",
      "168.63.129.16",
      "64:ff9b::a00:1",
      "2002:7f00:1::",
      "2001::1",
      "fec0::1",
      "ff02::1",
      "nonsense",
    ],
    public: ["8.8.8.8", "172.32.0.1", "2606:4700::1111", "::ffff:8.8.8.8"],
  };
  for (const [kind, spellings] of Object.entries(kinds)) {
    for (const spelling of spellings) assert.equal(kindOf(spelling), kind, spelling);
  }
  assert.notEqual(kindOf("::127.0.0.1"), "public");
});

test("every spelling of an IPv4 address is classified alike", async () => {
  await fc.assert(
    fc.property(fc.ipV4(), (address) => {
      const parts = address.split(".").map(Number);
      const whole = parts.reduce((sum, part) => sum * 256 + part);
      const spellings = [
        String(whole),
        `0x${whole.toString(16)}`,
        parts.map((part) => `0${part.toString(8)}`).join("."),
        `[::ffff:${address}]`,
      ];
      return spellings.every((spelling) => kindOf(spelling) === classifyAddress(address));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("the operator's list opens one host and port, and a mixed answer loses its private part", () => {
  const allowed = new Set(["DB.internal:8080", "[::1]:25", "10.0.0.9"].map(allowKey));
  assert.deepEqual(permittedAddresses("db.internal.", 8080, ["10.0.0.1"], allowed), ["10.0.0.1"]);
  assert.deepEqual(permittedAddresses("db.internal", 8081, ["10.0.0.1"], allowed), []);
  assert.deepEqual(permittedAddresses("localhost", 25, ["127.0.0.1", "::1"], allowed), ["::1"]);
  assert.deepEqual(permittedAddresses("any.example", 1, ["10.0.0.9"], allowed), ["10.0.0.9"]);
  assert.deepEqual(permittedAddresses("mixed.example", 443, ["10.0.0.1", "8.8.8.8"], allowed), ["8.8.8.8"]);
});

test("reaches no loopback server that is not listed: directly, by name or by redirect", async (t) => {
  const closed = await serve(t, () => ({ json: "reached" }));
  const open = await serve(t, () => ({ status: 302, headers: { location: closed.url }, json: null }));
  const guard = guardFor(t, [open.host], { resolve: async () => ["127.0.0.1"] });
  const { port } = new URL(closed.url);
  for (const url of [closed.url, `http://2130706433:${port}`, `http://innocent.example:${port}`, open.url]) {
    await assert.rejects(guard.fetch(url), { outcome: "refused", message: /loopback.*HEDDLE_ALLOW_HOSTS/ }, url);
  }
  await assert.rejects(guard.resolveHost("innocent.example", Number(port)), { outcome: "refused" });
  await assert.rejects(guard.fetch("data:text/plain,hi"), { message: /Only http and https/ });
  assert.equal(closed.requests.length, 0);
});

test("connects to the address that it checked, asking for it once", async (t) => {
  const server = await serve(t, ({ headers }) => ({ json: headers.host }));
  let asked = 0;
  const guard = guardFor(t, [server.host], { resolve: async () => (asked++, ["127.0.0.1"]) });
  const host = `pinned.invalid:${new URL(server.url).port}`;
  assert.equal(await (await guard.fetch(`http://${host}`)).json(), host);
  assert.equal(asked, 1);
});

test("a redirect to another host carries no credential and no body", async (t) => {
  const other = await serve(t, () => ({ json: "ok" }));
  const first = await serve(t, ({ path }) =>
    path === "/here"
      ? { json: "ok" }
      : { status: 307, headers: { location: path === "/near" ? "/here" : other.url }, json: null },
  );
  const guard = guardFor(t, [first.host, other.host]);
  const headers = { authorization: "Bearer t", "x-api-key": "k", cookie: "c=1" };
  await (await guard.fetch(`${first.url}/near`, { headers })).text();
  assert.equal(first.requests.at(-1).headers["x-api-key"], "k");
  await (await guard.fetch(`${first.url}/far`, { headers })).text();
  assert.deepEqual(
    Object.keys(headers).filter((name) => name in other.requests[0].headers),
    [],
  );
  await assert.rejects(guard.fetch(`${first.url}/far`, { method: "POST", body: "client_secret=s" }), {
    outcome: "refused",
  });
  assert.equal(other.requests.length, 1);
});

test("cuts off replies that are endless, or small only while compressed", async (t) => {
  const bomb = gzipSync(Buffer.alloc(3 * 2 ** 20));
  const server = await serve(t, ({ path }, response) => {
    if (path === "/bomb") return { headers: { "content-encoding": "gzip" }, text: bomb };
    const pour = () => response.write(Buffer.alloc(2 ** 16), (error) => error || pour());
    pour();
  });
  const guard = guardFor(t, [server.host]);
  for (const path of ["/bomb", "/endless"]) {
    const reply = await guard.request({
      url: new URL(server.url + path),
      method: "GET",
      headers: {},
      maxBytes: 2 ** 20,
    });
    await assert.rejects(reply.bytes(), { message: /over the limit of 1 MB/ });
    await assert.rejects((await guard.fetchUpTo(2 ** 20)(server.url + path)).text(), {
      message: /over the limit of 1 MB/,
    });
  }
});
