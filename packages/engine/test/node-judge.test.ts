import assert from "node:assert/strict";
import { stripTypeScriptTypes } from "node:module";
import { test } from "node:test";
import { parseWorkflow, printWorkflow } from "@heddle/language";
import { catalog } from "../../language/test/support/catalog.ts";
import { generateData, generateWorkflow } from "../../language/test/support/generate.ts";
import { seeds } from "../../language/test/support/runs.ts";
import { sourceOf } from "../../language/test/support/source.ts";
import { rehearse } from "../src/index.ts";

type Body = (...args: unknown[]) => Promise<unknown>;

/** Runs the printed code as JavaScript, with the plainest SDK that could work. */
async function runInNode(source: string, { trigger, results }: ReturnType<typeof generateData>) {
  const calls: { step: string; input: unknown }[] = [];
  const call = (step: string) => async (input: unknown) => {
    calls.push({ step, input });
    const result = results[step]!;
    if ("error" in result) throw new Error(result.error);
    return result.output;
  };
  const sdk = {
    ...Object.fromEntries(
      catalog.apps.map((app) => [
        app.name,
        Object.fromEntries(app.steps.map(({ name }) => [name.split(".")[1], call(name)])),
      ]),
    ),
    workflow: (definition: unknown) => definition,
    triggers: { manual: () => null },
    each: (items: unknown[], body: Body) => Promise.all(items.map((item, index) => body(item, index))),
    parallel: async (branches: Record<string, Body>) =>
      Object.fromEntries(await Promise.all(Object.entries(branches).map(async ([name, body]) => [name, await body()]))),
  };
  const code = stripTypeScriptTypes(source)
    .replace(/^import .*/, "")
    .replace("export default", "return");
  const definition = new Function(...Object.keys(sdk), code)(...Object.values(sdk));
  return definition.run(trigger).then(
    (output: unknown) => ({ status: "succeeded", output: output ?? null, error: null, calls }),
    (error: Error) => ({ status: "failed", output: null, error: error.message, calls }),
  );
}

test("Node, running the printed code, makes the same calls and gives the same result as the interpreter", async () => {
  const statuses = new Set<string>();
  for (const seed of seeds(200)) {
    const workflow = parseWorkflow(generateWorkflow(seed).source).workflow!;
    const [source, data] = [printWorkflow(workflow), generateData(seed)];
    const theirs = await runInNode(source, data);
    const ours = await rehearse({ workflow, catalog, ...data });
    // Concurrent branches may interleave either way.
    const inOrder = (calls: { step: string; input: unknown }[]): string[] => {
      const texts = calls.map(({ step, input }) => JSON.stringify([step, input]));
      return /await (each|parallel)\(/.test(source) ? texts.toSorted() : texts;
    };
    assert.deepEqual(
      [ours.status, JSON.stringify(ours.output), ours.error?.message ?? null, inOrder(ours.calls)],
      [theirs.status, JSON.stringify(theirs.output), theirs.error, inOrder(theirs.calls)],
      `seed ${seed}\n${source}\n${JSON.stringify([ours.error, ours.output, theirs.output])}`,
    );
    statuses.add(ours.status);
  }
  assert.equal(statuses.size, 2);
});

test("destructuring gives what it gives in Node, and its printed form reads back as the same tree", async () => {
  const trigger = {
    name: "😀 Ann",
    none: null,
    items: [
      { sku: "a", tags: ["x", "y"] },
      { sku: "b", tags: [] },
    ],
  };
  const data = { trigger, results: { "crm.getContact": { output: { name: "Bo" } } } };
  for (const statements of [
    "const item = 1; return trigger.items.map(({ sku }) => trigger.items.map(({ sku: other }) => [{ sku }, other, item]));",
    'const sku = "outer"; return trigger.items.map(({ sku }) => [sku as const]);',
    "return trigger.items.map(({ sku, tags }) => [sku, tags.map((sku) => sku)]);",
    'return Object.entries(trigger.items).map(([, { tags: [first = "-", ...others] }], at) => [first, others, at]);',
    "const [initial, , ...rest] = trigger.name; const { none = 1, gone = 2 } = trigger; return [initial, rest, none, gone];",
    'const { name } = await crm.getContact({ id: "a" }); let [word] = name.split("o"); word = word + "!"; return word;',
    "for (const [at, { sku }] of trigger.items.entries()) await crm.getContact({ id: sku + at });",
    "const [a, b] = await each(trigger.items, async ({ sku }, at) => { return sku + at; }); return a + b;",
    'try { throw new Error("no"); } catch ({ message }) { return message; }',
  ]) {
    const source = sourceOf(statements);
    const workflow = parseWorkflow(source).workflow!;
    assert.deepEqual(parseWorkflow(printWorkflow(workflow)).workflow, workflow, statements);
    const { status, output, calls } = await rehearse({ workflow, catalog, ...data });
    const ours = { status, output, error: null, calls: calls.map(({ step, input }) => ({ step, input })) };
    assert.deepEqual(ours, await runInNode(source, data as never), statements);
  }
});
