// Sends runs through a web process and two workers while each of them, Temporal and Postgres is killed in turn,
// then through orderly restarts, and checks what arrived. Linux only. Usage: npm run bench -- chaos [RUNS] [ROUNDS]
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startCluster, until, withDescendants } from "./engine/cluster.ts";
import { inParallel, post, startEcho } from "./engine/traffic.ts";

const RUNS = Number(process.argv[2] ?? 1000);
const ROUNDS = Number(process.argv[3] ?? 2);
const MOST_STALL_MS = 15_000;
/** A write counts as in flight from its "started" record until its result is committed. */
const IN_FLIGHT_MS = 2000;
const WRITES = ["/first", "/lane", "/after-wait", "/item-1", "/item-2", "/last"];

const arrivals = new Map<string, number>();
const echo = await startEcho((path, body) => {
  if (!WRITES.includes(path)) return;
  arrivals.set(`${body}${path}`, (arrivals.get(`${body}${path}`) ?? 0) + 1);
});
const cluster = await startCluster(["web", "worker", "worker"], { HEDDLE_ALLOW_HOSTS: echo.host });
const { db, web, processes } = cluster;
const tenant = await cluster.workspace("Chaos");
const write = (path: string): string => echo.step(`${path}?ms=40`, "trigger.body");
const { webhookUrl } = await tenant.publish(`
  ${write("/first")};
  await parallel({
    a: async () => { ${write("/lane")}; await http.request({ url: "http://${echo.host}/read?ms=40" }); },
    b: async () => { await wait.for({ duration: "1s" }); ${write("/after-wait")}; },
  });
  for (const n of [1, 2]) { ${write("/item-${n}").replace(/"(http:.*?)"/, "`$1`")}; }
  const last = ${write("/last")};
  return last.body;`);

const accepted = new Map<string, number>();
const outages: { from: number; to: number }[] = [];
let sent = 0;

/** As a real sender does, it repeats a delivery until it hears that it was taken. A third of them wait for the result. */
async function deliver(): Promise<void> {
  const n = ++sent;
  const url = n % 3 === 0 ? `${webhookUrl}?wait=true` : webhookUrl;
  const attempt = async (): Promise<string> => (await post(url, n, { "idempotency-key": String(n) })).runId;
  accepted.set(await until(attempt, `delivery ${n}`, 120_000, 300), n);
}

/** Disrupts in the thick of `count` new runs, and gives how long the slowest run then took to move again. */
async function underLoad(count: number, disrupt: () => Promise<void>): Promise<number> {
  const half = sent + count / 2;
  const load = inParallel(count, count, (at) => sleep(at * 40).then(deliver));
  await until(() => sent >= half, "the load");
  const from = Date.now();
  await disrupt();
  for (const one of processes) await one.healthy();
  const to = Date.now();
  outages.push({ from, to });
  const state = "id || status || fence";
  const due = `SELECT array_agg(${state}) AS states FROM run WHERE status IN ('queued', 'running') OR wake_at <= now()`;
  const { states } = (await until(() => db.query(due), "Postgres")).rows[0];
  const unmoved = () => db.query(`SELECT FROM run WHERE ${state} = ANY ($1)`, [states]);
  await until(async () => (await unmoved()).rowCount === 0, "runs to move again", 120_000, 250);
  const stalledMs = Date.now() - to;
  await load;
  return stalledMs;
}

async function killService(service: "postgres" | "temporal"): Promise<void> {
  const pid = cluster.pidOf(service);
  for (const one of service === "postgres" ? withDescendants(pid) : [pid]) process.kill(one, "SIGKILL");
  await until(() => cluster.pidOf(service) !== pid, `${service} to be started again`);
}

async function restart(signal: NodeJS.Signals, ...which: typeof processes): Promise<void> {
  await Promise.all(which.map((one) => one.stop(signal).then(() => one.start())));
}

const atRest = (): Promise<unknown> =>
  until(
    async () =>
      (await cluster.count("finished_at IS NULL AND (status <> 'needs_attention' OR wake_at IS NOT NULL)")) === 0,
    "every run",
    180_000,
    500,
  );

/** Answers for each write in doubt as a person would, by looking at what the service received. */
async function settleAll(): Promise<number> {
  const { rows } = await db.query(
    "SELECT run_id, scope || slot AS key, data FROM journal_entry WHERE status = 'attention'",
  );
  for (const { run_id: id, key, data } of rows) {
    const { input, attempts } = JSON.parse(data);
    const { startedAt } = attempts.at(-1);
    const inFlight = outages.some(({ from, to }) => startedAt >= from - IN_FLIGHT_MS && startedAt <= to);
    assert.ok(inFlight, `${id} needs attention for a write that was not in flight: ${data}`);
    const arrived = arrivals.has(`${input.body}${new URL(input.url).pathname}`);
    await tenant.call("runs.settle", { id, key, action: arrived ? "done" : "retry", output: { body: input.body } });
  }
  return rows.length;
}

async function checkRuns(): Promise<void> {
  const { rows } = await db.query("SELECT id, status, output, error FROM run");
  assert.equal(rows.length, sent, "each delivery has one run");
  assert.deepEqual(
    [...arrivals].filter(([, count]) => count > 1),
    [],
    "no write arrives twice",
  );
  for (const { id, status, output, error } of rows) {
    const n = accepted.get(id);
    assert.equal(status, "succeeded", `${id}: ${error}`);
    assert.equal(output, String(n));
    for (const path of WRITES) assert.ok(arrivals.has(`${n}${path}`), `${id} claims a success without ${path}`);
  }
}

const KILLS = {
  "a worker": () => restart("SIGKILL", processes[1]!),
  "the web process": () => restart("SIGKILL", web),
  Temporal: () => killService("temporal"),
  Postgres: () => killService("postgres"),
  "both workers": () => restart("SIGKILL", ...processes.slice(1)),
};

let passed = false;
try {
  const share = Math.ceil(RUNS / ROUNDS / Object.keys(KILLS).length);
  for (const one of processes) await underLoad(Math.ceil(share / 2), () => restart("SIGTERM", one));
  await atRest();
  await checkRuns();
  console.log(`Orderly restarts of each process: ${sent} runs succeeded, and none needed attention.`);

  const before = sent;
  let longest = 0;
  outages.length = 0;
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, kill] of Object.entries(KILLS)) {
      const stalledMs = await underLoad(share, kill);
      longest = Math.max(longest, stalledMs);
      console.log(`kill -9 of ${name}: every run had moved ${(stalledMs / 1000).toFixed(1)} s after the restart`);
    }
  }
  await atRest();
  const settled = await settleAll();
  await atRest();
  await checkRuns();
  console.log(`${sent - before} runs through ${outages.length} kills: none lost, no write twice, no false success.`);
  console.log(
    `${settled} of ${(sent - before) * WRITES.length} writes needed attention, each of them in flight at a kill.`,
  );
  assert.ok(longest <= MOST_STALL_MS, "runs move again within 15 s");
  passed = true;
} finally {
  await cluster.stop(!passed);
  echo.close();
}
