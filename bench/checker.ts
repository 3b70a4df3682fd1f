// How long the checker takes, against a catalog of 2,000 steps. Run: npm run bench -- checker
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { builtinCatalog } from "@heddle/connectors";
import {
  checkSource,
  checkWorkflow,
  parseWorkflow,
  type Catalog,
  type CatalogApp,
  type JsonSchema,
} from "@heddle/language";

const [APPS, STEPS_PER_APP] = [40, 50];

function fields(count: number): Record<string, JsonSchema> {
  return Object.fromEntries(Array.from({ length: count }, (_, at) => [`field${at}`, { type: ["string", "null"] }]));
}

function appOf(index: number): CatalogApp {
  const name = `app${index}`;
  const status: JsonSchema = { type: "string", enum: ["open", "won", "lost"] };
  const record: JsonSchema = {
    type: "object",
    properties: {
      id: { type: "string" },
      amount: { type: "number" },
      status,
      parent: { $ref: "#/$defs/Record" },
      ...fields(40),
    },
    required: ["id", "amount", "status"],
  };
  const steps = Array.from({ length: STEPS_PER_APP }, (_, at) => ({
    name: `${name}.step${at}`,
    title: `Step ${at}`,
    description: "",
    effect: "read" as const,
    input: {
      type: "object",
      properties: {
        id: { type: "string" },
        note: { type: "string" },
        total: { type: "number", minimum: 0 },
        status,
        ...fields(10),
      },
      required: ["id"],
    } as JsonSchema,
    output: {
      type: "object",
      properties: { record: { $ref: "#/$defs/Record" }, related: { type: "array", items: { $ref: "#/$defs/Record" } } },
      required: ["record", "related"],
    } as JsonSchema,
  }));
  return {
    name,
    title: name,
    description: "",
    connector: "openapi",
    needsConnection: false,
    steps,
    triggers: [],
    lookups: [],
    definitions: { Record: record },
  };
}

function freshCatalog(): Catalog {
  return { apps: [...builtinCatalog().apps, ...Array.from({ length: APPS }, (_, index) => appOf(index))] };
}

/** Each step is a different one, and reads the one before. Every fifth has a guard and a loop around the next. */
function sourceOf(steps: number, skipped = 0): string {
  const lines = ['const r0 = await app0.step0({ id: "a" });'];
  for (let at = 1, last = "r0"; at < steps; at++) {
    const step = `app${(at + skipped) % APPS}.step${Math.floor((at + skipped) / APPS) % STEPS_PER_APP}`;
    const input = `{ id: ${last}.record.id, note: \`For \${${last}.record.parent?.field1 ?? "nobody"}\`, status: "won", total: ${last}.related.reduce((sum, row) => sum + row.amount, 0) }`;
    if (at % 5 === 0)
      lines.push(
        `if (!${last}.record.field2) return;\nfor (const row of ${last}.related) { if (row.status === "open") await ${step}(${input}); }`,
      );
    else lines.push(`const ${(last = `r${at}`)} = await ${step}(${input});`);
  }
  return `export default workflow({ name: "Bench", trigger: triggers.manual({}), async run(trigger) {\n${lines.join("\n")}\n} });`;
}

function medianMs(rounds: number, work: (round: number) => unknown): number {
  const times = Array.from({ length: rounds }, (_, round) => {
    const start = performance.now();
    work(round);
    return performance.now() - start;
  });
  return times.toSorted((a, b) => a - b)[rounds >> 1]!;
}

function measure(steps: number): Record<string, number> {
  const [source, catalog] = [sourceOf(steps), freshCatalog()];
  const { diagnostics } = checkSource(source, catalog);
  if (diagnostics.length > 0) throw new Error(diagnostics[0]!.message);
  const workflow = parseWorkflow(source).workflow!;
  medianMs(30_000 / steps, () => checkWorkflow(workflow, catalog));
  // Each sample covers 1,000 steps, so that both sizes pay alike for garbage collection.
  const repeats = 1000 / steps;
  const each = (rounds: number, work: (_: unknown, repeat: number) => unknown): number =>
    medianMs(rounds, () => Array.from({ length: repeats }, work)) / repeats;
  // One small workflow stays in the processor's cache when it is checked again and again. Ten different ones do not.
  const different = Array.from({ length: repeats }, (_, at) => parseWorkflow(sourceOf(steps, at * steps)).workflow!);
  const catalogs = Array.from({ length: 9 }, freshCatalog);
  return {
    check: each(51, () => checkWorkflow(workflow, catalog)),
    "check, different workflows in turn": each(51, (_, repeat) => checkWorkflow(different[repeat]!, catalog)),
    "check, catalog not seen before": medianMs(catalogs.length, (round) => checkWorkflow(workflow, catalogs[round]!)),
    "parse and check": each(21, () => checkSource(source, catalog)),
  };
}

function commandMs(): number {
  const folder = mkdtempSync(join(tmpdir(), "heddle-bench-"));
  const file = join(folder, "small.ts");
  writeFileSync(
    file,
    'export default workflow({ name: "Small", trigger: triggers.webhook({}), async run(trigger) { await slack.postMessage({ channel: "C1", text: trigger.body.text }); } });',
  );
  const heddle = fileURLToPath(new URL("../apps/cli/bin/heddle.js", import.meta.url));
  const time = medianMs(9, () => {
    const run = spawnSync(process.execPath, [heddle, "check", file], { encoding: "utf8" });
    if (run.status !== 0) throw new Error(run.stdout + run.stderr);
  });
  rmSync(folder, { recursive: true });
  return time;
}

const [small, large] = [measure(100), measure(1000)];
console.log("Median milliseconds");
console.table(
  Object.keys(small).map((what) => ({
    what,
    "100 steps": Number(small[what]!.toFixed(2)),
    "1,000 steps": Number(large[what]!.toFixed(2)),
    ratio: Number((large[what]! / small[what]!).toFixed(1)),
  })),
);
console.log(`heddle check, small file: ${commandMs().toFixed(0)} ms`);
