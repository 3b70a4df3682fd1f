// How long the largest workflows that the limits allow keep a server's main thread from other tenants.
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { startHeddle } from "../apps/server/test/harness.ts";

const repeat = (count: number, line: (n: number) => string, between = "\n"): string =>
  Array.from({ length: count }, (_, n) => line(n)).join(between);

function source(name: string, body: string, tests = ""): string {
  return `export default workflow({ name: "${name}", trigger: triggers.manual({}), async run(trigger) {\n${body}\n}, tests: [${tests}] });`;
}

const request = (n: number, body: string): string =>
  `const r${n} = await http.request({ method: "POST", url: "https://example.com/${n}", body: { ${body} } });`;

const WORKFLOWS: Record<string, (name: string) => string> = {
  "4,990 wide steps": (name) =>
    source(
      name,
      repeat(4990, (n) =>
        request(
          n,
          repeat(5, (k) => `f${k}: ${k} + 1`, ","),
        ),
      ),
    ),
  "4,990 misspelt names": (name) =>
    source(
      name,
      repeat(4990, (n) => `const someLongName${n} = someLongNaem${n};`),
    ),
  "one huge list": (name) => source(name, `return [${repeat(250_000, () => "1", ",")}];`),
  "2 MB of sandboxed code": (name) =>
    source(name, `await code.run({ run: async () => { let a = 0; ${repeat(300_000, () => "a+=1;")} return a; } });`),
  "a short loop of 150,000 calls": (name) =>
    source(
      name,
      `const all = "x".repeat(390).split(""); for (const a of all) { for (const b of all) { ${request(0, "a, b")} } }`,
    ),
  "a long text passed 2,000 times": (name) =>
    source(
      name,
      `const text = "x".repeat(50000); for (const a of "x".repeat(2000).split("")) { ${request(0, "text")} }`,
    ),
  "just small enough for the main thread": (name) =>
    source(name, `await code.run({ run: async () => { let a = 0; ${repeat(17_000, () => "a+=1;")} return a; } });`),
  "200 tests of 500 steps": (name) =>
    source(
      name,
      repeat(500, (n) => request(n, "a: 1")),
      repeat(200, (n) => `{ name: "t${n}", trigger: {}, expect: {} }`, ","),
    ),
};

const heddle = await startHeddle({ roles: ["web"] });
const { token } = await heddle.workspace();
const table: Record<string, Record<string, string>> = {};

async function measure(path: string, input: object): Promise<{ cell: string; id?: string }> {
  const headers = {
    authorization: `Bearer ${token}`,
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
  };
  const body = Buffer.from(JSON.stringify(input));
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(5);
  const response = await fetch(heddle.url + path, { method: "POST", headers, body });
  let opening = "";
  for await (const chunk of response.body!) opening ||= Buffer.from(chunk).toString();
  await sleep(5);
  delay.disable();
  const cell = `${Math.round(delay.max / 1e6)}${response.ok ? "" : ` (${response.status})`}`;
  return { cell, id: /"id":"(wf_\w+)"/.exec(opening)?.[1] };
}

for (const [name, make] of Object.entries(WORKFLOWS)) {
  const row: Record<string, string> = (table[name] = {});
  const code = make(name);
  const rest = async (verb: string, input: object): Promise<string | undefined> => {
    const { cell, id } = await measure(`/api/rpc/workflows.${verb}`, input);
    row[verb] = cell;
    return id;
  };
  await rest("check", { source: code });
  await rest("rehearse", { source: code });
  const id = await rest("push", { source: code });
  for (const verb of ["get", "diff", "test", "publish"]) await rest(verb, { id });
  await rest("edit", { id, edits: [{ op: "replaceText", find: name, replaceWith: `${name}!` }] });
  const params = { name: "rehearse_workflow", arguments: { source: code } };
  row["MCP rehearse"] = (await measure("/mcp", { jsonrpc: "2.0", id: 1, method: "tools/call", params })).cell;
}
const trigger = [...Array.from({ length: 4_000_000 }, () => 1), JSON.rawJSON("9007199254740993")];
table["8 MB of JSON with a big integer"] = {
  rehearse: (await measure("/api/rpc/workflows.rehearse", { trigger })).cell,
};
await heddle.stop();
console.log("The longest stall, in milliseconds:");
console.table(table);
