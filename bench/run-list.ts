// Times the run list over many runs, and the page of a run with many rounds, through REST and in a browser.
// Usage: npm run bench -- run-list [RUNS, 300 or more] [ROUNDS]
import type { OperationInput } from "@heddle/platform";
import pg from "pg";
import { startApp } from "../apps/web/test/support/app.ts";

const RUNS = Number(process.argv[2] ?? 1_000_000);
const ROUNDS = Number(process.argv[3] ?? 10_000);
const WORKFLOWS = 20;
const DAY_MS = 86_400_000;
const REPEATS = 5;

const source = (name: string): string => `
import { workflow, triggers, dates, wait } from "./heddle.sdk";
export default workflow({
  name: "${name}",
  trigger: triggers.manual({ input: { type: "object", properties: { items: { type: "array", items: { type: "number" } } }, required: ["items"] } }),
  async run(trigger) {
    for (const item of trigger.items) {
      if (item >= 0) {
        await wait.until({ time: dates.add("2020-01-01T00:00:00Z", \`\${item}s\`) });
      }
    }
  },
});`;

async function report(label: string, act: (turn: number) => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let turn = 0; turn < REPEATS; turn++) {
    const started = performance.now();
    await act(turn);
    times.push(Math.round(performance.now() - started));
  }
  const median = times.toSorted((a, b) => a - b)[REPEATS >> 1];
  console.log(`${label.padEnd(52)} first ${String(times[0]).padStart(5)} ms, median ${String(median).padStart(5)} ms`);
}

const app = await startApp();
try {
  const { page, call, errors } = await app.signUp();
  const { id: tenantId } = await call("workspace.get", {});
  const ids: string[] = [];
  for (let index = 0; index < WORKFLOWS; index++) {
    ids.push((await call("workflows.push", { source: source(`Chore ${index}`), publish: true })).id);
  }

  // Spread evenly over 29 days; one in fifty has failed.
  const owner = new pg.Client(app.heddle.env.DATABASE_URL);
  await owner.connect();
  await owner.query(
    `INSERT INTO run (id, tenant_id, workflow_id, version, source, event, status, error, created_at, started_at, finished_at)
     SELECT 'run_' || lpad(n::text, 20, '0'), $1, ($2::text[])[1 + n % 997 % ${WORKFLOWS}], 1, 'webhook', '{"items":[]}',
       CASE WHEN n % 50 = 0 THEN 'failed' ELSE 'succeeded' END, CASE WHEN n % 50 = 0 THEN 'Record ' || n || ' was refused.' END,
       at, at, at + (20 + n % 400) * interval '1 ms'
     FROM generate_series(1, $3::int) AS n, LATERAL (SELECT now() - ($3 - n) * interval '29 days' / $3 AS at) AS t`,
    [tenantId, ids, RUNS],
  );
  await owner.query("VACUUM ANALYZE run");
  await owner.end();

  console.log(`${RUNS.toLocaleString("en")} runs, through the API`);
  const daysAgo = (days: number): string => new Date(Date.now() - days * DAY_MS).toISOString();
  const filters: Record<string, OperationInput<"runs.list">> = {
    newest: {},
    "three weeks back": { until: daysAgo(21) },
    failed: { status: ["failed"] },
    "one workflow": { workflowId: ids[3] },
    "one workflow, a status that none has": { workflowId: ids[3], status: ["waiting"] },
    "search for names": { search: "chore 1" },
    "search for names, a status that none has": { search: "chore", status: ["cancelled"] },
    "search for an old error": { search: "Record 100 was" },
    "search with no match": { search: "nowhere to be found" },
  };
  for (const [label, filter] of Object.entries(filters)) await report(`  ${label}`, () => call("runs.list", filter));
  await report("  charts, 24 hours", () => call("runs.stats", {}));
  await report("  charts, 30 days", () => call("runs.stats", { since: daysAgo(30), buckets: 30 }));
  await report("  workflows with their health", () => call("workflows.list", {}));

  console.log("In the browser");
  const firstRow = page.getByRole("table", { name: "Runs" }).locator("a").first();
  await report("  open the list, with its charts", async () => {
    await page.goto("/runs", { waitUntil: "commit" });
    await Promise.all([firstRow.waitFor(), page.locator("figure").first().waitFor()]);
  });
  await report("  next page", async () => {
    const shown = await firstRow.getAttribute("href");
    await page.getByLabel("Next page").dispatchEvent("click");
    await page.waitForFunction((href) => !document.querySelector(`a[href="${href}"]`), shown);
  });

  const items = Array.from({ length: ROUNDS }, (_, index) => index);
  const { runId } = await call("runs.start", { workflowId: ids[0]!, input: { items }, wait: true });
  while (!(await call("runs.get", { id: runId })).finishedAt) await page.waitForTimeout(500);
  console.log(`A run of ${ROUNDS.toLocaleString("en")} rounds, in the browser`);
  const timeline = page.getByRole("region", { name: "Timeline" });
  const loop = timeline.getByRole("button", { name: /For each item/ });
  await report("  open it", async () => {
    await page.goto(`/run?id=${runId}`, { waitUntil: "commit" });
    await Promise.all([loop.waitFor(), page.locator(".react-flow__node").first().waitFor()]);
  });
  await loop.click();
  await timeline.getByRole("button", { name: /^Wait until/ }).click();
  await report("  go to a late round", async (turn) => {
    const round = ROUNDS - turn * 7;
    await timeline.getByLabel("Round", { exact: true }).fill(String(round));
    await page.waitForFunction(
      (text) => document.querySelector('[aria-label="Input"]')?.textContent.includes(text),
      new Date((round - 1) * 1000).toISOString().slice(10, 19),
    );
  });
  if (errors.length > 0) throw new Error(`The pages logged errors:\n${errors.join("\n")}`);
} finally {
  await app.stop();
}
