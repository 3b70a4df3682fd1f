import assert from "node:assert/strict";
import { test } from "node:test";
import { runInThisContext } from "node:vm";
import { runCode } from "../../src/index.ts";
import { stepContext } from "./support.ts";

const run = (source, input = {}, overrides = {}, owner = "a") =>
  runCode({ run: source, input }, stepContext(overrides), owner);

test("runs TypeScript on its input, keeping big integers and awkward text", async () => {
  const source = `async (input: { id: bigint; text: string }) => {
    enum Size { Small = 1 }
    const same = <T,>(value: T): T => value;
    return { id: same(input.id) + 1n, text: input.text, size: Size.Small as number };
  }`;
  const text = "a\0b\ud800 😀";
  assert.deepEqual(await run(source, { id: 9007199254740993n, text }), { id: 9007199254740994n, text, size: 1 });
  assert.equal(await run("async () => {}"), null);
});

test("calls that the code does not await are all made, and a failure of one fails the step", async () => {
  const source = `(input) => {
    input.urls.forEach(async (url) => { await http.request({ url }); await http.request({ url: url + " again" }); });
    return "sent";
  }`;
  const asked = [];
  const catalog = { apps: [{ name: "http", steps: [{}] }] };
  const call = async (_step, { url }) => (url === "bad" ? Promise.reject(new Error("No such page.")) : asked.push(url));
  assert.equal(await run(source, { urls: ["a", "b"] }, { catalog, call }), "sent");
  assert.deepEqual(asked, ["a", "b", "a again", "b again"]);
  await assert.rejects(run(source, { urls: ["bad"] }, { catalog, call }), /did not await.*No such page/);
  const handled = `() => Promise.all([1, 2].map(() => http.request({ url: "bad" }))).catch(() => "handled")`;
  assert.equal(await run(handled, {}, { catalog, call }), "handled");
});

test("sees nothing of the host, or of an earlier run", async () => {
  await run("() => { globalThis.left = 1; Array.prototype.left = 1 }");
  const seen = await run(`() => [typeof process, typeof require, typeof fetch, typeof left, typeof [].left,
    (() => {}).constructor("return typeof process")(), typeof globalThis["sl" + "ack"]]`);
  assert.deepEqual(new Set(seen), new Set(["undefined"]));
});

test("formats, sorts and reads addresses as Node does", async () => {
  const source = `() => {
    const day = new Date(Date.UTC(2027, 2, 28, 1, 30));
    const url = new URL("../b c?q=1%202&q=é#top", "https://user@Example.com:443/x/y/");
    const before = [url.href, url.origin, url.searchParams.getAll("q"), url.searchParams.get("none"), url.search];
    url.searchParams.append("r", "&");
    url.pathname = "/z";
    const params = new URLSearchParams({ b: "x y", a: 1 });
    params.sort();
    const failure = (work) => { try { work() } catch (error) { return error.name } };
    return [
      (1234.5).toLocaleString("de-DE", { style: "currency", currency: "EUR" }), (10n ** 20n + 1n).toLocaleString("en-US"),
      NaN.toLocaleString("en-US"), day.toLocaleString("en-GB", { timeZone: "Europe/Warsaw" }),
      [day].map(new Intl.DateTimeFormat("fr", { dateStyle: "long", timeZone: "UTC" }).format),
      ["f", "É", "a10", "a9"].sort((a, b) => a.localeCompare(b, undefined, { numeric: true })),
      ["b", "B", "a b", "ab", "Ab", "a", "", "10", "9", " z", "a_b", "a-b", "é", "b"].sort((a, b) => a.localeCompare(b)),
      new Intl.ListFormat("en").format(["a", "b", "c"]), new Intl.RelativeTimeFormat("en").format(-2, "day"),
      before, url, String(params), [...params], params.size, Object.fromEntries(url.searchParams),
      atob(btoa("é")), URL.canParse("nope"), failure(() => day.toLocaleString("en", { timeZone: "Mars" })),
    ];
  }`;
  assert.deepEqual(await run(source), JSON.parse(JSON.stringify(runInThisContext(source)())));
});

test("calls the SDK, and can catch a failed call", async () => {
  const calls = [];
  async function call(step, input) {
    if (calls.push([step, input]) === 3) throw new Error("No such channel");
    return { status: input.url.length };
  }
  const source = `async () => {
    const replies = await Promise.all(["a", "bb"].map((url) => http.request({ url })));
    try { await slack.postMessage({ channel: "C1" }) } catch (error) { return [replies, error.message, error.step] }
  }`;
  assert.deepEqual(await run(source, {}, { call }), [
    [{ status: 1 }, { status: 2 }],
    "No such channel",
    "slack.postMessage",
  ]);
  assert.deepEqual(calls[1], ["http.request", { url: "bb" }]);
});

test("says what went wrong, and where", async () => {
  const refused = (message) => ({ outcome: "refused", message });
  await assert.rejects(run("async (input) => {\n  return input.a.b;\n}"), refused(/TypeError.*\(line 2 of the code\)/));
  await assert.rejects(run("async () => { return ( }"), refused(/not valid TypeScript/));
  await assert.rejects(run("() => ({ total: 0 / 0 })"), refused(/"total" is NaN/));
  await assert.rejects(run("() => new Set([1])"), refused(/is a Set/));
  await assert.rejects(run("() => new Promise(() => {})"), refused(/nothing will settle/));
  await assert.rejects(run("() => { const f = () => 1 + f(); return f() }"), refused(/stack/));
  await assert.rejects(run('() => "x".repeat(6e6)'), refused(/more than 5 MB/));
  await assert.rejects(run("() => { let a = []; for (let i = 0; i < 500; i++) a = [a]; return a }"), refused(/nested/));
});

test("stops code that hoards memory", async () => {
  for (const item of ["new Uint8Array(1e6).fill(1)", '"x".repeat(1e5) + all.length', "{ n: all.length }"]) {
    await assert.rejects(run(`() => { const all = []; for (;;) all.push(${item}) }`), { message: /more than 64 MB/ });
  }
  assert.equal(await run("() => 1"), 1);
});

test("stops code that never ends, while another tenant's goes on", async () => {
  const endless = [
    run("async () => { for (;;) try { await 0; for (;;); } catch {} }", {}, {}, "loops"),
    run('() => /^(a+)+$/.test("a".repeat(60) + "b")', {}, {}, "backtracks"),
  ].map((running) => running.catch((error) => error));
  assert.equal(await Promise.race([...endless, run("() => 2", {}, {}, "innocent")]), 2);
  for (const error of await Promise.all(endless)) assert.match(error.message, /more than 5 s/);
  assert.equal(await run("() => 3", {}, {}, "backtracks"), 3);
});

test("frees the places of runs that time out", async () => {
  const controller = new AbortController();
  const overrides = { signal: controller.signal, call: () => new Promise(() => controller.abort()) };
  const stuck = await Promise.allSettled(
    Array.from({ length: 20 }, () => run("() => http.request({})", {}, overrides)),
  );
  assert.ok(stuck.every(({ reason }) => /in time/.test(reason.message)));
  const results = await Promise.all(Array.from({ length: 20 }, (_, n) => run("(input) => input.n", { n })));
  assert.deepEqual(results, [...results.keys()]);
});
