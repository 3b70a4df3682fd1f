import assert from "node:assert/strict";
import { test } from "node:test";
import type { Workflow } from "@heddle/language";
import { generateBody } from "./support/disturbed-workflows.ts";
import { workflowOf } from "./support/shop.ts";
import { type Disturbance, type Settings, SimulatedRun } from "./support/simulated-run.ts";
import { simulatedShop } from "./support/simulated-shop.ts";
import { seeded } from "./support/virtual-time.ts";

const WORKFLOWS = Number(process.env.HEDDLE_SIMULATIONS ?? 4);
const KINDS: Disturbance["kind"][] = ["crash", "overlap", "stop", "database-error"];

async function simulate(workflow: Workflow, settings: Settings) {
  const run = new SimulatedRun(workflow, { ...settings, onAttention: (entry) => shop.attend(entry) });
  const shop = simulatedShop(run);
  const outcome = await run.start(shop.steps);
  // What follows an @ is a clock reading, which a replay must not take again.
  const writes = shop.writes.map((id) => id.split("@")[0]!).sort();
  assert.deepEqual(writes, [...new Set(writes)], "a write was repeated");
  assert.ok(outcome?.status === "succeeded" || outcome?.status === "failed", `a wake was lost: ${outcome?.status}`);
  const open = [...shop.approvals.values()].filter((answer) => answer !== "withdrawn" && answer.state === "pending");
  assert.deepEqual(open, [], "an approval was left open");
  return { outcome, writes, boundaries: run.boundaries };
}

async function disturbEverywhere(seed: number, { racing = false, without }: { racing?: boolean } & Settings = {}) {
  const body = generateBody(seed, racing);
  const workflow = workflowOf(body);
  const calm = await simulate(workflow, { seed });
  const random = seeded(seed);
  const everywhere = Array.from({ length: calm.boundaries }, (_, at) => at);
  const plans: Disturbance[][] = [
    ...everywhere.flatMap((at) => KINDS.map((kind) => [{ at, kind }])),
    ...everywhere.map(() =>
      Array.from({ length: 6 }, () => ({ at: random(calm.boundaries), kind: KINDS[random(4)]! })),
    ),
  ];
  for (const disturbances of plans) {
    try {
      const { outcome, writes } = await simulate(workflow, { seed, disturbances, without });
      if (!racing) assert.deepEqual({ outcome, writes }, { outcome: calm.outcome, writes: calm.writes });
    } catch (error) {
      throw new Error(`${(error as Error).message}\nseed ${seed}, ${JSON.stringify(disturbances)}\n${body}`);
    }
  }
  return plans.length;
}

async function disturbAll(settings: Parameters<typeof disturbEverywhere>[1], count = WORKFLOWS) {
  let runs = 0;
  for (let seed = 0; seed < count; seed++) runs += await disturbEverywhere(seed, settings);
  return runs;
}

test("a crash, overlap, stop or database error at any journal boundary changes neither writes nor result", async (t) => {
  t.diagnostic(`${await disturbAll({})} disturbed runs`);
});

test("when concurrent branches fail, still no write is repeated and no wake is lost", async (t) => {
  t.diagnostic(`${await disturbAll({ racing: true }, WORKFLOWS / 2)} disturbed runs`);
});

test("without the fence, the simulation finds a repeated write", async () => {
  await assert.rejects(disturbAll({ without: "fence" }, 20), /a write was repeated/);
});

test("without the started record, the simulation finds a repeated write", async () => {
  await assert.rejects(disturbAll({ without: "started" }, 20), /a write was repeated/);
});

const LONG_LOOPS = {
  for: "let sum = 0; for (const n of trigger.items) { await wait.for({ duration: '1h' }); sum = sum + n; } return sum;",
  each: "const all = await each(trigger.items, async (n) => { await wait.for({ duration: '1h' }); return n; }); return all.length;",
  "for that gathers a list": `let all: string[] = [];
    for (const n of trigger.items) { await shop.order({ id: n }); all = [...all, "item".repeat(100)]; } return all.length;`,
  "for that gathers in an inner loop and a catch": `let all: string[] = []; let log = ""; let byId = {};
    for (const n of trigger.items) {
      for (const part of ["a", "b"]) { all = [...all, part.repeat(100)]; byId = { ...byId, [part + n]: n }; }
      try { log = log + "line".repeat(25); await shop.order({ id: n, refuse: true }); } catch (error) {}
    }`,
};

for (const [name, body] of Object.entries(LONG_LOOPS)) {
  test(`ten times the rounds of ${name} reads and writes at most twelve times as much`, async () => {
    const traffic = async (length: number) => {
      const run = new SimulatedRun(workflowOf(body), {
        event: {
          items: Array(length)
            .fill(0)
            .map((_, n) => 1000 + n),
        },
      });
      assert.equal((await run.start(simulatedShop(run).steps)).status, "succeeded");
      return run.loadedBytes + run.storedBytes;
    };
    const [few, many] = [await traffic(120), await traffic(1200)];
    assert.ok(many <= 12 * few, `${few} bytes, then ${many}`);
  });
}
