import assert from "node:assert/strict";
import { after, test } from "node:test";
import { scratch } from "./support.ts";

const { heddle, write, remove } = scratch();
after(remove);

const object = (properties) => ({ type: "object", properties, required: Object.keys(properties) });
const findOrder = {
  name: "find_order",
  description: "Look up an order by its number",
  annotations: { readOnlyHint: true },
  inputSchema: object({ number: { type: "integer" } }),
  outputSchema: object({ total: { type: "number" } }),
};
const SOURCE = ["--source", "shop=tools.json"];
const WORKFLOW = `export default workflow({
  name: "Große Bestellung",
  trigger: triggers.webhook({ body: ${JSON.stringify(object({ number: { type: "integer" } }))} }),
  async run(trigger) {
    const order = await shop.findOrder({ number: trigger.body.number });
    const twice = await code.run({ input: { n: order.total }, run: async (input) => input.n * 2 });
    return twice;
  },
  tests: [{ name: "doubles", trigger: { body: { number: 1 } }, results: { "shop.findOrder": { output: { total: 2 } } }, expect: { output: 4 } }],
});
`;
write("tools.json", JSON.stringify({ tools: [findOrder] }));
write("order.ts", WORKFLOW);

test("check passes a sound file however it was saved, and shows a mistake in its line", async () => {
  write("windows.ts", `\uFEFF${WORKFLOW.replaceAll("\n", "\r\n")}`);
  const sound = await heddle("check", "order.ts", "windows.ts", ...SOURCE, "--json");
  assert.deepEqual([sound.code, sound.json], [0, { diagnostics: [] }]);

  write("slip.ts", WORKFLOW.replace("order.total", "order.totl"));
  const slip = await heddle("check", "slip.ts", ...SOURCE);
  assert.equal(slip.code, 1);
  assert.match(slip.stdout, /slip\.ts:6:\d+ error unknown-field.*total[^]*> 6 \|.*order\.totl/);
});

test("a wrong call exits with 2 and says what to do", async () => {
  write("latin.ts", Buffer.from(WORKFLOW, "latin1"));
  const calls = [
    [["check"], /missing required argument/],
    [["check", "absent.ts"], /no such file/],
    [["check", "latin.ts"], /save it as UTF-8/],
    [["check", "order.ts", "--source", "tools.json"], /NAME=FILE/],
    [["rehearse", "order.ts", "--results", "tools.json"], /"tools" must be/],
    [["check", "order.ts", ...SOURCE, ...SOURCE], /Two sources are called shop/],
    [["rehearse", "order.ts", "--now", "March 3"], /not a time/],
    [["push", "order.ts"], /HEDDLE_URL/],
  ] as const;
  for (const [args, message] of calls) {
    const { code, stderr } = await heddle(...args);
    assert.match(stderr, message);
    assert.equal(code, 2);
  }
});

test("rehearse lists the calls, runs sandboxed code, and fails when a step does", async () => {
  write("event.json", '{ "body": { "number": 7 } }');
  const rehearse = (results) => {
    write("results.json", JSON.stringify({ "shop.findOrder": results }));
    return heddle("rehearse", "order.ts", ...SOURCE, "--trigger", "event.json", "--results", "results.json", "--json");
  };
  const { code, json } = await rehearse({ output: { total: 21 } });
  assert.deepEqual([code, json.status, json.output], [0, "succeeded", 42]);
  assert.deepEqual(json.calls[0], { step: "shop.findOrder", input: { number: 7 } });

  const failed = await rehearse({ error: "No such order" });
  assert.deepEqual([failed.code, failed.json.status, failed.json.error.message], [1, "failed", "No such order"]);
});

test("test runs a workflow's saved examples", async () => {
  write("wrong.ts", WORKFLOW.replace("* 2", "* 3"));
  const { code, json } = await heddle("test", "order.ts", "wrong.ts", ...SOURCE, "--json");
  assert.deepEqual([code, json.tests.map(({ passed }) => passed)], [1, [true, false]]);
});

test("catalog ranks a source's steps beside the built-in ones, and prints their SDK", async () => {
  const { json } = await heddle("catalog", ...SOURCE, "--search", "look up an order", "--json");
  assert.deepEqual([json.steps[0].name, json.steps[0].effect, json.skipped], ["shop.findOrder", "read", []]);
  assert.match((await heddle("catalog", ...SOURCE, "--sdk")).stdout, /findOrder/);
});

test("code that is too long for the sandbox is refused before it runs", async () => {
  write("long.ts", WORKFLOW.replace("input.n * 2", `"${"x".repeat(200_000)}".length`));
  const { diagnostics } = (await heddle("check", "long.ts", ...SOURCE, "--json")).json;
  assert.deepEqual(
    diagnostics.map(({ code, line }) => [code, line]),
    [["invalid-value", 6]],
  );
});
