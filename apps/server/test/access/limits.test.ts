import assert from "node:assert/strict";
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { Readable } from "node:stream";
import { after, before, test } from "node:test";
import { gzipSync } from "node:zlib";
import { freshEnvironment } from "../database.ts";
import { rpcClient } from "../harness.ts";
import { serveLocally } from "../platform/local-server.ts";
import { workflowSource } from "../platform/sources.ts";

const HEAP_MEGABYTES = 384;
const PROCESS_MEGABYTES = 1500;
const WITHIN = { timeout: 90_000 };

const DEEP = "[".repeat(20_000) + "]".repeat(20_000);
// Gzip members may be joined, so this is a gigabyte without ever being one here.
const BOMB = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(2 ** 20, " "))));
const endless = () =>
  Readable.from(
    (function* () {
      for (const chunk = Buffer.alloc(2 ** 16, " "); ;) yield chunk;
    })(),
  );

let fresh: Awaited<ReturnType<typeof freshEnvironment>>;
let service: Awaited<ReturnType<typeof serveLocally>>;
let child: ChildProcess;
let url: string;
let token: string;
let call: ReturnType<typeof rpcClient>;
let bystanderRuns: () => Promise<void>;

before(async () => {
  fresh = await freshEnvironment();
  service = await serveLocally(({ url: path }, response) => {
    response.writeHead(200, {
      "content-type": "application/json",
      ...(path === "/bomb" && { "content-encoding": "gzip" }),
    });
    if (path === "/endless") endless().pipe(response);
    else if (path !== "/silent") response.end(path === "/bomb" ? BOMB : DEEP);
  });
  child = fork(new URL("./capped-server.ts", import.meta.url), {
    execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`],
    env: { ...fresh.env, PATH: process.env.PATH, HEDDLE_ALLOW_HOSTS: service.host },
  });
  const [started] = await once(child, "message");
  ({ url } = started);
  [token] = started.tokens;
  call = rpcClient(url, { authorization: `Bearer ${token}` });

  const bystander = rpcClient(url, { authorization: `Bearer ${started.tokens[1]}` });
  const source = workflowSource("Calm", "const n = await code.run({ input: {}, run: async () => 7 }); return n;");
  const { id } = await bystander("workflows.push", { source, publish: true });
  bystanderRuns = async () =>
    assert.equal((await bystander("runs.start", { workflowId: id, input: { n: 1 }, wait: true })).output, 7);
});
after(async () => {
  child.kill("SIGKILL");
  await Promise.all([fresh.remove(), service.stop()]);
});

function post(address: string, body: string | Buffer | Readable, more: Record<string, string> = {}): Promise<number> {
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...more,
  };
  return new Promise((resolve, reject) => {
    const sending = request(new URL(address, url), { method: "POST", headers }, (reply) => {
      resolve(reply.statusCode!);
      sending.destroy();
    }).on("error", reject);
    if (body instanceof Readable) body.pipe(sending);
    else sending.end(body);
  });
}

async function run(name: string, body: string) {
  const { id } = await call("workflows.push", { source: workflowSource(name, body), publish: true });
  return { finished: call("runs.start", { workflowId: id, input: { n: 1 }, wait: true }) };
}

test("every entry point refuses oversized, deep, compressed, endless and malformed bodies", WITHIN, async () => {
  const { webhookUrl } = await call("workflows.push", { source: workflowSource("Hook", "return 1;"), publish: true });
  const entries = [
    "/api/rpc/workflows.check",
    "/api/runs",
    "/mcp",
    "/api/auth/sign-in/email",
    "/api/auth/oauth2/register",
    webhookUrl!,
  ];
  for (const entry of entries) {
    const statuses = {
      oversized: await post(entry, "{}", { "content-length": String(2 ** 30) }),
      deep: await post(entry, DEEP),
      compressed: await post(entry, BOMB.subarray(0, 50_000), { "content-encoding": "gzip" }),
      endless: await post(entry, endless()),
      malformed: await post(entry, '{"a":'),
      notUtf8: await post(entry, Buffer.from([0x7b, 0x22, 0xff, 0x22, 0x3a, 0x31, 0x7d])),
    };
    assert.deepEqual(
      statuses,
      { oversized: 413, deep: 413, compressed: 415, endless: 413, malformed: 400, notUtf8: 400 },
      entry,
    );
  }
});

test(
  "code that is too long or too deep is a diagnostic, and too many large requests at once are turned away",
  WITHIN,
  async () => {
    for (const body of [
      `return ${DEEP};`,
      "if (true) {".repeat(5000) + "}".repeat(5000),
      "let a = 1;\n".repeat(200_000),
      `return ${"1+".repeat(100_000)}1;`,
    ]) {
      const { diagnostics } = await call("workflows.check", { source: workflowSource("Hostile", body) });
      assert.equal(diagnostics[0]?.code, "too-large");
    }
    const unfinished = Array.from({ length: 24 }, () => new Readable({ read() {} }));
    for (const body of unfinished) body.push(Buffer.alloc(7 * 2 ** 20, " "));
    const replies = unfinished.map((body) => post("/api/rpc/workflows.check", body));
    assert.equal(await Promise.race(replies), 429);
    await bystanderRuns();
    for (const body of unfinished) body.push(null);
    await Promise.all(replies);
  },
);

test("a reply that is endless, compressed, deep or never comes fails its step", WITHIN, async () => {
  for (const path of ["endless", "bomb", "deep", "silent"]) {
    const options = `{ retry: false, timeout: "${path === "silent" ? "1s" : "20s"}" }`;
    const { status, error } = await (
      await run(path, `await http.request({ method: "GET", url: "${service.url}/${path}" }, ${options});`)
    ).finished;
    assert.equal(status, "failed", path);
    assert.match(
      error!.message,
      path === "silent" ? /time|within/i : path === "deep" ? /nest|deep/ : /larger|MB/,
      path,
    );
  }
});

test("sandboxed code that loops or hoards fails, while another workspace's runs go on", WITHIN, async () => {
  const sandboxed = (code: string) =>
    `await code.run({ input: {}, run: async () => { ${code} } }, { retry: false, timeout: "3s" });`;
  const [looping, hoarding] = [
    await run("Loop", sandboxed("for (;;) {}")),
    await run("Hoard", sandboxed(`const all = []; for (;;) all.push("x".repeat(1e6) + all.length);`)),
  ];
  assert.equal(
    await Promise.race([bystanderRuns().then(() => "bystander"), looping.finished.then(() => "loop")]),
    "bystander",
  );
  assert.deepEqual([(await looping.finished).status, (await hoarding.finished).status], ["failed", "failed"]);
});

test("expressions that double a value without end fail, in a run and in a rehearsal", WITHIN, async () => {
  for (const body of [
    `let text = "x"; while (true) { text = text + text; }`,
    "let list = [1]; while (true) { list = [...list, ...list]; }",
  ]) {
    assert.equal((await (await run("Double", body)).finished).status, "failed");
    assert.equal((await call("workflows.rehearse", { source: workflowSource("Double", body) })).status, "failed");
  }
});

test(
  "a large workflow is checked while another workspace's runs go on, and works as a small one does",
  WITHIN,
  async () => {
    const adding = (times: number) =>
      workflowSource(
        "Large",
        `const sum = await code.run({ run: async () => { let a = 0; ${"a++;".repeat(times)} return a; } }); return sum;`,
      );
    const checking = call("workflows.check", { source: adding(300_000) });
    assert.equal(
      await Promise.race([checking.then(() => "check"), bystanderRuns().then(() => "bystander")]),
      "bystander",
    );
    await checking;

    const { id, version } = await call("workflows.push", { source: adding(40_000), publish: true });
    assert.deepEqual([version, (await call("workflows.rehearse", { id })).output], [1, 40_000]);
    await assert.rejects(call("workflows.publish", { id, revision: 7 }), {
      code: "conflict",
      details: { revision: 1 },
    });
    const { entries } = await call("audit.list");
    assert.equal(entries.filter(({ action, target }) => action === "workflows.push" && target === id).length, 1);
  },
);

test("a small workflow whose rehearsal is heavy is still tested, and a reply has a largest size", WITHIN, async () => {
  const sending = (times: number) =>
    `for (const a of "x".repeat(${times}).split("")) { await http.request({ url: "https://example.com", query: { q: "x".repeat(50000) } }); } return 1;`;
  const push = (output: number) =>
    call("workflows.push", {
      source: workflowSource(
        "Heavy",
        sending(60),
        `tests: [{ name: "One", trigger: { body: { n: 1 } }, expect: { output: ${output} } }]`,
      ),
      publish: true,
    });
  await assert.rejects(push(2), { message: /The saved test "One" fails/ });
  assert.equal((await push(1)).version, 1);
  await assert.rejects(call("workflows.rehearse", { source: workflowSource("Heavier", sending(600)) }), {
    code: "too_large",
  });
});

test("after all that, the server is healthy and has stayed within its memory", WITHIN, async (t) => {
  assert.equal((await fetch(`${url}/healthz`)).status, 200);
  await bystanderRuns();
  child.send("report");
  const [{ peakMegabytes }] = await once(child, "message");
  t.diagnostic(`peak memory ${Math.round(peakMegabytes)} MB`);
  assert.ok(peakMegabytes < PROCESS_MEGABYTES);
});
