// Times Heddle alone, as one process on a Postgres and a Temporal of its own. Linux only.
// Usage: npm run bench -- engine [--scale 0.1] [speed] [loops] [waits] [waiting] [fairness] [burst] [idle]
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startCluster, until, withDescendants } from "./engine/cluster.ts";
import { inParallel, post, startEcho } from "./engine/traffic.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { scale: { type: "string", default: "1" }, only: { type: "string" } },
});
const scaled = (count: number): number => Math.ceil(count * Number(values.scale));

const awaited = new Map<string, () => void>();
const echo = await startEcho((path, body) => path === "/last" && awaited.get(body)?.());
const cluster = await startCluster([undefined], { HEDDLE_ALLOW_HOSTS: echo.host, HEDDLE_RUNS_PER_MINUTE: "10000000" });
const tenant = await cluster.workspace("Bench");

const groups = (): Record<string, number[]> => ({
  Heddle: [cluster.web.pid],
  Postgres: withDescendants(cluster.pidOf("postgres")),
  Temporal: [cluster.pidOf("temporal")],
});
function sumOver(pids: number[], file: string, read: (text: string) => number): number {
  return pids.reduce((sum, pid) => {
    try {
      return sum + read(readFileSync(`/proc/${pid}/${file}`, "utf8"));
    } catch {
      return sum;
    }
  }, 0);
}
/** Proportional set size, which counts Postgres's shared memory once. */
const megabytes = (pids: number[]): number =>
  sumOver(pids, "smaps_rollup", (text) => Number(/^Pss: +(\d+)/m.exec(text)![1]) / 1024);
const cpuMs = (pids: number[]): number =>
  sumOver(pids, "stat", (text) =>
    text
      .split(") ")[1]!
      .split(" ")
      .slice(11, 15)
      .reduce((ms, ticks) => ms + 10 * Number(ticks), 0),
  );
const numbers = (length: number): number[] => Array.from({ length }, (_, n) => n);
const drained = (): Promise<unknown> =>
  until(async () => (await cluster.count("status IN ('queued', 'running')")) === 0, "the queue", 1_800_000, 500);

const chain = numbers(5).map((n) => `${echo.step(n === 4 ? "/last" : "/", "trigger.body")};`);
const SPEED: Record<string, { body: string; event?: unknown; background?: true }> = {
  "one expression": { body: "return trigger.body + 1;" },
  "5 writes": { body: chain.join("\n") },
  "5 writes, in the background": { body: chain.join("\n"), background: true },
  "200 writes, 50 at once": {
    body: `await each(trigger.body, async (n) => { ${echo.step("/", "n")}; }, { concurrency: 50 });`,
    event: numbers(200),
  },
  "200 writes in order": { body: `for (const n of trigger.body) { ${echo.step("/", "n")}; }`, event: numbers(200) },
};

async function speed(): Promise<void> {
  let count = 0;
  for (const [name, { body, event, background }] of Object.entries(SPEED)) {
    if (values.only && !name.includes(values.only)) continue;
    const { webhookUrl } = await tenant.publish(body);
    async function runOnce(): Promise<void> {
      const n = ++count;
      if (!background) return assert.equal((await post(`${webhookUrl}?wait=true`, event ?? n)).status, "succeeded");
      await Promise.all([new Promise<void>((arrived) => awaited.set(String(n), arrived)), post(webhookUrl, n)]);
    }
    async function measure(width: number, ms: number): Promise<{ p50: number; perSecond: number; runs: number }> {
      const [began, times] = [performance.now(), [] as number[]];
      await inParallel(width, width, async () => {
        for (let start = began; start - began < ms; start = performance.now()) {
          await runOnce();
          times.push(performance.now() - start);
        }
      });
      const perSecond = (1000 * times.length) / (performance.now() - began);
      return { p50: times.sort((a, b) => a - b)[times.length >> 1]!, perSecond, runs: times.length };
    }
    await measure(2, 2000);
    const { p50 } = await measure(1, scaled(5000));
    const before = Object.values(groups()).map(cpuMs);
    const { perSecond, runs } = await measure(32, scaled(5000));
    const cpu = Object.entries(groups()).map(
      ([group, pids], at) => `${group} ${((cpuMs(pids) - before[at]!) / runs).toFixed(1)}`,
    );
    console.log(
      `${name}: p50 ${p50.toFixed(1)} ms; ${perSecond.toFixed(1)} runs/s with 32 in flight; CPU ms a run: ${cpu.join(", ")}`,
    );
  }
}

async function tenfold(name: string, body: string, most: number): Promise<void> {
  const { webhookUrl } = await tenant.publish(body);
  async function time(length: number): Promise<{ seconds: number; peak: number }> {
    const { runId } = await post(webhookUrl, numbers(length));
    let peak = 0;
    const ended =
      "SELECT output, error, extract(epoch FROM finished_at - created_at)::float8 AS seconds FROM run WHERE id = $1 AND finished_at IS NOT NULL";
    const run = await until(
      async () => {
        peak = Math.max(peak, megabytes([cluster.web.pid]));
        return (await cluster.db.query(ended, [runId])).rows[0];
      },
      name,
      7_200_000,
      250,
    );
    assert.equal(run.output, String(length), run.error);
    return { seconds: run.seconds, peak };
  }
  await time(Math.ceil(most / 50));
  const [few, many] = [await time(most / 10), await time(most)];
  const show = (rounds: number, { seconds, peak }: typeof few): string =>
    `${rounds} in ${seconds.toFixed(2)} s at ${peak.toFixed(0)} MB`;
  console.log(
    `${name}: ${show(most / 10, few)}; ${show(most, many)}; ${(many.seconds / few.seconds).toFixed(1)} times as long`,
  );
}

const counting = (step: string): string =>
  `let done = 0;\nfor (const n of trigger.body) {\n${step}\ndone = done + 1;\n}\nreturn done;`;

async function loops(): Promise<void> {
  await tenfold("a loop with a branch", counting("if (n < 0) { continue; }"), scaled(100_000));
  const concurrent = `const all = await each(trigger.body, async (n) => { ${echo.step("/", "n")}; return n; }, { concurrency: 50 });`;
  await tenfold("a concurrent loop of writes", `${concurrent}\nreturn all.length;`, scaled(100_000));
}

async function waits(): Promise<void> {
  await tenfold("rounds that each wait 1 ms", counting('await wait.for({ duration: "1ms" });'), scaled(10_000));
  // A wait of a second suspends the run, so here every hundred rounds are followed by a replay.
  const suspending =
    'const all = await each(trigger.body, async (n) => { await wait.for({ duration: "1s" }); return n; }, { concurrency: 100 });';
  await tenfold("rounds that each wait 1 s, 100 at once", `${suspending}\nreturn all.length;`, scaled(10_000));
}

async function waiting(): Promise<void> {
  const { id, webhookUrl } = await tenant.publish('await wait.for({ duration: "90d" });');
  await inParallel(scaled(10_000), 32, (n) => post(webhookUrl, n));
  await drained();
  const probe = await tenant.publish("return 1;");
  const { runId } = await post(probe.webhookUrl, 1);
  await drained();
  const { durationMs } = await tenant.call<{ durationMs: number }>("runs.get", { id: runId });
  const [held, active] = [
    await cluster.count(`workflow_id = '${id}' AND status = 'waiting'`),
    await cluster.count("lease_until > now()"),
  ];
  console.log(
    `${held} runs waiting: ${active} in a worker, Heddle at ${megabytes([cluster.web.pid]).toFixed(0)} MB; a new run took ${durationMs} ms`,
  );
}

async function fairness(): Promise<void> {
  const other = await cluster.workspace("Other");
  const [flood, small] = [
    await tenant.publish(`${echo.step("/?ms=100", "trigger.body")};`),
    await other.publish("return 1;"),
  ];
  const flooding = inParallel(scaled(5000) + 500, 64, (n) => post(flood.webhookUrl, n));
  let most = 0;
  for (let probe = 0; probe < 10; probe++) {
    if (probe === 3) await flooding;
    most = Math.max(most, await cluster.count("status = 'queued'"));
    await post(small.webhookUrl, probe);
    await sleep(200);
  }
  await until(
    async () => (await cluster.count(`workflow_id = '${small.id}' AND finished_at IS NULL`)) === 0,
    "the other tenant",
  );
  const slowest =
    "SELECT max(extract(epoch FROM started_at - created_at))::float8 AS seconds FROM run WHERE workflow_id = $1";
  const { seconds } = (await cluster.db.query(slowest, [small.id])).rows[0];
  console.log(
    `with up to ${most} runs of one tenant queued, the slowest of another's 10 started in ${seconds.toFixed(2)} s`,
  );
  await cluster.db.query("DELETE FROM run WHERE status = 'queued' AND dispatched_at IS NULL");
  await drained();
}

async function burst(): Promise<void> {
  const { id, webhookUrl } = await tenant.publish("return 1;");
  const codes: number[] = [];
  const began = performance.now();
  await inParallel(scaled(5000), 500, async (n) => codes.push((await post(webhookUrl, n)).code));
  const seconds = (): string => ((performance.now() - began) / 1000).toFixed(1);
  const [accepted, refused] = [202, 429].map((code) => codes.filter((one) => one === code).length) as [number, number];
  const answered = seconds();
  await drained();
  assert.deepEqual(
    [accepted + refused, await cluster.count(`workflow_id = '${id}' AND status = 'succeeded'`)],
    [codes.length, accepted],
  );
  console.log(
    `a burst of ${codes.length} webhooks: ${accepted} accepted and ${refused} refused in ${answered} s; all had run after ${seconds()} s`,
  );
}

async function idle(): Promise<void> {
  await cluster.web.stop();
  await cluster.web.start();
  await sleep(10_000);
  console.log(
    `idle: ${Object.entries(groups())
      .map(([group, pids]) => `${group} ${megabytes(pids).toFixed(0)} MB`)
      .join(", ")}`,
  );
}

const PARTS: Record<string, () => Promise<void>> = { idle, speed, loops, fairness, burst, waiting, waits };
try {
  for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) await PARTS[part]!();
} finally {
  await cluster.stop();
  echo.close();
}
