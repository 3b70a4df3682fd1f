import assert from "node:assert/strict";
import { test } from "node:test";
import { retryAfterMs } from "../../src/index.ts";
import { connect, serve } from "./support.ts";

async function setUp(t, handle) {
  const server = await serve(t, handle);
  const http = await connect(t, "http", undefined, [server]);
  return {
    ...server,
    files: http.files,
    send: (path, input, context) => http.run("request", { url: server.url + path, ...input }, context),
  };
}

test("an integer too large for a number keeps its digits both ways", async (t) => {
  const { send, requests } = await setUp(t, ({ body }) => ({ text: body }));
  const id = 9007199254740993n;
  assert.deepEqual((await send("/", { method: "POST", body: { id }, query: { id } })).body, { id });
  assert.equal(requests[0].body, '{"id":9007199254740993}');
  assert.equal(requests[0].target, "/?id=9007199254740993");
});

test("encodes queries and forms, and refuses a header with a line break", async (t) => {
  const { send, requests } = await setUp(t, () => ({ status: 204 }));
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  const reply = await send("/?sig=a%2Bb", {
    method: "POST",
    headers,
    query: { q: "a&b=c d", tag: [1, 2], no: null },
    body: { to: { name: "é+" } },
  });
  assert.equal(reply.body, null);
  assert.equal(requests[0].target, "/?sig=a%2Bb&q=a%26b%3Dc%20d&tag=1&tag=2");
  assert.equal(new URLSearchParams(requests[0].body).get("to[name]"), "é+");
  await assert.rejects(send("/", { headers: { a: "b\r\nc: d" } }), { outcome: "refused" });
  assert.equal(requests.length, 1);
});

test("reads replies as they are really sent", async (t) => {
  const replies = {
    "/bom": [{ text: '\uFEFF{"a":1}' }, { a: 1 }],
    "/mislabelled": [{ headers: { "content-type": "text/plain" }, text: "[1]" }, [1]],
    "/latin": [
      { headers: { "content-type": "text/plain; charset=iso-8859-1" }, text: Buffer.from([0x63, 0xe9]) },
      "cé",
    ],
    "/number": [{ headers: { "content-type": "text/plain" }, text: "012" }, "012"],
    "/image": [
      { headers: { "content-type": "image/png" }, text: Buffer.from([0x89, 0]) },
      { url: "file:0", mediaType: "image/png", size: 2 },
    ],
    "/broken": [{ text: '{"a":' }],
    "/deep": [{ text: "[".repeat(50_000) + "]".repeat(50_000) }],
  };
  const { send } = await setUp(t, ({ path }) => replies[path][0]);
  for (const [path, [, body]] of Object.entries(replies))
    if (body) assert.deepEqual((await send(path)).body, body, path);
  await assert.rejects(send("/broken"), { message: /broken or cut off/ });
  await assert.rejects(send("/deep"), { message: /nested more than/ });
});

test("each failure says whether the call may have happened", async (t) => {
  const controller = new AbortController();
  const { send, close } = await setUp(t, ({ path }, response) => {
    if (path === "/drop") return void response.destroy();
    if (path === "/hang") return controller.abort();
    if (path === "/posted") return { status: 303, headers: { location: "/429" }, json: null };
    return {
      status: Number(path.slice(1)),
      headers: { "retry-after": "2", connection: "close" },
      json: { error: { message: "Not today" } },
    };
  });
  await assert.rejects(send("/404"), { outcome: "refused", message: /answered 404: Not today/ });
  await assert.rejects(send("/401"), { outcome: "refused", unauthorized: true });
  await assert.rejects(send("/429"), { outcome: "not-applied", retryAfterMs: 2000 });
  await assert.rejects(send("/503"), { outcome: "unknown" });
  await assert.rejects(send("/drop"), { outcome: "unknown" });
  await assert.rejects(send("/hang", {}, { signal: controller.signal }), { outcome: "unknown" });
  await assert.rejects(send("/posted", { method: "POST" }), { outcome: "unknown" });
  assert.equal((await send("/404", { allowStatuses: [404] })).status, 404);
  close();
  await assert.rejects(send("/"), { outcome: "not-applied", message: /nothing is listening/ });
  assert.equal(retryAfterMs("Mon, 04 Jan 2027 00:00:10 GMT", Date.UTC(2027, 0, 4)), 10_000);
});

test("a connection's credential goes to its own host only", async (t) => {
  const other = await serve(t, () => ({ json: null }));
  const own = await serve(t, ({ path }) =>
    path === "/away" ? { status: 302, headers: { location: other.url }, json: null } : { json: null },
  );
  const http = await connect(t, "http", { baseUrl: own.url, auth: "header", keyName: "X-Key", token: "s3cret" }, [
    own,
    other,
  ]);
  await http.run("request", { url: `${own.url}/away` });
  assert.equal(own.requests[0].headers["x-key"], "s3cret");
  assert.equal(other.requests[0].headers["x-key"], undefined);
  await assert.rejects(http.run("request", { url: other.url }), {
    outcome: "refused",
    message: /This connection is for/,
  });
  assert.equal(other.requests.length, 1);
});

test("paging gives every row once, and never stops silently", async (t) => {
  const { send } = await setUp(t, ({ path, query }) => {
    const page = Number(query.get("after") ?? 0);
    if (path === "/stuck") return { json: { rows: [1], next: "abc" } };
    if (path === "/linked")
      return {
        json: [page],
        headers: page < 2 ? { link: `</linked?after=0>; rel="prev", </linked?after=${page + 1}>; rel="next"` } : {},
      };
    if (path === "/offset") return { json: [0, 1, 2].slice(page, page + 2) };
    return { json: { rows: page === 1 ? [] : [page], next: page < 2 ? String(page + 1) : "" } };
  });
  const paging = { items: "rows", next: "next", cursorParam: "after" };
  assert.deepEqual((await send("/", { paging })).body, [0, 2]);
  assert.deepEqual((await send("/linked", { paging: {} })).body, [0, 1, 2]);
  assert.deepEqual((await send("/offset", { paging: { offsetParam: "after", maxPages: 2 } })).body, [0, 1, 2]);
  await assert.rejects(send("/stuck", { paging }), { outcome: "refused", message: /cursor "abc" twice/ });
  await assert.rejects(send("/", { paging: { ...paging, maxPages: 2 } }), { message: /limit of 2 pages/ });
  await assert.rejects(send("/", { paging: { ...paging, items: "row" } }), { message: /no list at "row".*rows, next/ });
});
