import assert from "node:assert/strict";
import { test } from "node:test";
import type { Json } from "@heddle/language";
import { resumeProblem, type StoredEntry } from "../src/index.ts";
import { workflowOf } from "./support/shop.ts";
import { type Settings, SimulatedRun } from "./support/simulated-run.ts";
import { simulatedShop } from "./support/simulated-shop.ts";

async function play(body: string, settings: Settings & { before?(run: SimulatedRun): void } = {}) {
  const run = new SimulatedRun(workflowOf(body), settings);
  const shop = simulatedShop(run);
  settings.before?.(run);
  const outcome: { status: string; output?: Json; error?: { message: string; step?: string } } = await run.start(
    shop.steps,
  );
  const times = (id: string) =>
    shop.requests.filter((request) => request.id === id).map(({ at }) => Math.floor(at / 1000));
  const attention = () => run.store.entries.find(({ status }) => status === "attention") as StoredEntry;
  return { run, shop, outcome, times, attention };
}

test("a shared step runs once, an inner loop restarts, and an empty answer ends nothing", async () => {
  const { shop, outcome } = await play(`
    if (trigger.yes) { await shop.pay({ id: "then" }); } else { await shop.pay({ id: "else" }); }
    await shop.pay({ id: "shared" });
    for (const outer of ["a", "b", "c"]) {
      for (const inner of outer === "b" ? [] : [1, 2]) { await shop.pay({ id: outer + inner }); }
    }
    await shop.pay({ id: "after" });`);
  assert.equal(outcome.status, "succeeded");
  assert.deepEqual(shop.writes, ["else", "shared", "a1", "a2", "c1", "c2", "after"]);
});

test("a read backs off, obeys Retry-After, and gives up with the service's last words", async () => {
  const { times, outcome, run } = await play(`
    await shop.put({ id: "busy", faults: ["busy", "busy"] });
    await shop.look({ id: "down", faults: ["lost", "lost", "lost", "lost", "lost"] });`);
  assert.deepEqual(times("busy"), [0, 7, 14]);
  assert.deepEqual(times("down"), [14, 15, 17, 21]);
  assert.deepEqual([outcome.error?.message, outcome.error?.step], ["The shop is down.", "shop.look"]);
  assert.deepEqual(
    run.entries.map(({ attempts }) => attempts.length),
    [3, 4],
  );
});

test("every attempt of a step has the same idempotency key, and every round its own", async () => {
  const { shop } = await play(`for (const id of ["a", "b"]) { await shop.put({ id, faults: ["lost"] }); }`);
  const [a1, a2, b1] = shop.requests.map(({ key }) => key);
  assert.equal(a1, a2);
  assert.notEqual(a1, b1);
});

test("a step's own retry and time-out options hold", async () => {
  const { times, outcome } = await play(`
    try { await shop.look({ id: "once", faults: ["lost"] }, { retry: false }); } catch (error) {}
    await shop.look({ id: "slow", ms: 9000 }, { timeout: "2s", retry: { attempts: 2, delay: "1m" } });`);
  assert.deepEqual([times("once"), times("slow")], [[0], [0, 62]]);
  assert.match(outcome.error!.message, /did not finish within 2 s/);
});

test("a write with an unknown outcome is never retried or caught: it waits for a person while siblings go on", async () => {
  const { run, shop, outcome, attention } = await play(`
    const both = await parallel({
      a: async () => {
        try {
          const paid = await shop.pay({ id: "x", faults: ["unheard"] }, { retry: { attempts: 5 } });
          return paid;
        } catch (error) { return "caught"; }
      },
      b: async () => { await wait.for({ duration: "1h" }); await shop.pay({ id: "sibling" }); },
    });
    return both.a;`);
  assert.equal(outcome.status, "needs_attention");
  assert.deepEqual(shop.writes, ["x", "sibling"]);
  run.settle(attention(), { action: "skip" });
  await run.time.run();
  assert.deepEqual(run.outcome, { status: "succeeded", output: null });
  assert.deepEqual(shop.writes, ["x", "sibling"]);
});

test("settling with retry sends once more, and does not settle that attempt too", async () => {
  const { run, times, attention } = await play(`await shop.pay({ id: "x", faults: ["lost", "lost"] });`);
  run.settle(attention(), { action: "retry" });
  await run.time.run();
  assert.equal(times("x").length, 2);
  assert.equal(run.outcome?.status, "needs_attention");
});

test("a service that can reconcile is asked only after the send deadline", async () => {
  const { times, outcome, shop } = await play(`await shop.order({ id: "x", faults: ["lost"] });`);
  assert.deepEqual([outcome.status, times("x"), shop.writes], ["succeeded", [0, 32], ["x"]]);
});

test("a wait and an approval wake on time while a sibling is still in a call", async () => {
  const { times, run } = await play(`await parallel({
    slow: async () => { await shop.look({ id: "slow", ms: 25000 }); },
    timed: async () => { await wait.for({ duration: "3s" }); await shop.pay({ id: "timed" }); },
    asked: async () => { await approval.request({ after: 5000 }); await shop.pay({ id: "asked" }); },
  });`);
  assert.deepEqual([times("timed"), times("asked"), run.attempts], [[3], [5], 1]);
});

test("the first failure stops its siblings and withdraws their approvals", async () => {
  const { outcome, shop } = await play(`
    try {
      await parallel({
        asked: async () => { await approval.request({}); await shop.pay({ id: "never" }); },
        inFlight: async () => { await shop.pay({ id: "finishes", ms: 5000 }); await shop.pay({ id: "never" }); },
        failing: async () => { await wait.for({ duration: "1s" }); await shop.pay({ id: "x", refuse: true }); },
      });
    } catch (error) { return [error.message, error.step]; }`);
  assert.deepEqual(outcome.output, ["No x.", "shop.pay"]);
  assert.deepEqual([shop.writes, [...shop.approvals.values()]], [["finishes"], ["withdrawn"]]);
});

test("a cancellation is not caught, and a resume keeps the wait's deadline", async () => {
  const { run, outcome, shop, times } = await play(
    `try { await wait.for({ duration: "1h" }); await shop.pay({ id: "after" }); } catch (error) { await shop.pay({ id: "caught" }); }`,
    { before: (started) => started.time.timer(60_000, () => started.cancel()) },
  );
  assert.deepEqual([outcome.status, shop.writes], ["cancelled", []]);
  assert.equal((await run.resume()).status, "succeeded");
  assert.deepEqual(times("after"), [3600]);
});

test("each keeps the list's order and its limit on concurrency", async () => {
  const { outcome, times } = await play(`
    const all = await each([3000, 1000, 1000, 1000], async (ms, at) => { await shop.look({ id: "x", ms }); return at; }, { concurrency: 2 });
    return all;`);
  assert.deepEqual(
    [outcome.output, times("x")],
    [
      [0, 1, 2, 3],
      [0, 0, 1, 2],
    ],
  );
});

test("a run cannot hoard memory, though it may use a lot in turn", async () => {
  const large = 'const text = "x".repeat(20_000_000); await wait.for({ duration: "1ms" });';
  assert.equal((await play(`for (const n of "123456789".split("")) { ${large} }`)).outcome.status, "succeeded");
  const { outcome } = await play(`await each("123456789".split(""), async (n) => { ${large} });`);
  assert.match(outcome.error!.message, /over 128 MB/);
});

test("while stops at its limit", async () => {
  const { outcome } = await play(`let n = 0;\n// @limit 5\nwhile (n < 6) { n = n + 1; }`);
  assert.match(outcome.error!.message, /after 5 rounds/);
});

test("a replay gets back exactly the values that JSON would alter", async () => {
  const { outcome } = await play(
    `
    let odd = [1];
    for (const n of [1]) { odd = [undefined, 0 / 0, 1e17, { $heddle: "undefined" }, trigger.id]; }
    await wait.for({ duration: "1h" });
    return odd;`,
    { event: { id: 9007199254740993n } },
  );
  assert.deepEqual(outcome.output, [undefined, NaN, 1e17, { $heddle: "undefined" }, 9007199254740993n]);
});

test("after a replay, a record that a block picked is still the one in its list", async () => {
  const { outcome } = await play(
    `
    let best = null;
    for (const row of trigger.rows) { if (row.id === 2) { best = row; } }
    const kept = await each(trigger.rows, async (row) => { return row.id === 1 ? row : null; });
    await wait.for({ duration: "1h" });
    const rest = trigger.rows.filter((row) => row !== best && !kept.includes(row));
    return [rest.map((row) => row.id), trigger.rows.indexOf(best), trigger.rows[0].tags === trigger.rows[1].tags];`,
    { event: { rows: [1, 2, 3].map((id) => ({ tags: ["a"], id })) } },
  );
  assert.deepEqual(outcome.output, [[3], 1, false]);
});

test("so is a large record, which is stored as its differences from the one that it replaced", async () => {
  const rows = [1, 2, 3].map((id) => ({
    id,
    detail: { id, notes: "x".repeat(2000) },
    tags: Array(id * 400).fill("a"),
  }));
  const { outcome } = await play(
    `
    let best = trigger.rows[0];
    for (const row of trigger.rows) { if (row.id === 2) { best = row; } }
    await wait.for({ duration: "1h" });
    const ids = trigger.rows.filter((row) => row !== best).map((row) => row.id);
    return [ids, best.detail === trigger.rows[1].detail, best.tags === trigger.rows[1].tags];`,
    { event: { rows } },
  );
  assert.deepEqual(outcome.output, [[1, 3], true, true]);
});

test("after a replay, a record with an empty field is not taken for one with another field", async () => {
  const { outcome } = await play(
    `
    const rows = [{ email: trigger.email }, { phone: "1" }];
    let first = null;
    for (const row of rows) { first = first ?? row; }
    await wait.for({ duration: "1h" });
    return rows.map((row) => first === row);`,
    { event: {} },
  );
  assert.deepEqual(outcome.output, [true, false]);
});

test("large variables that blocks add to come back whole, wherever the run waits", async () => {
  const body = (pause: string) => `
    const long = "x".repeat(2000);
    let list = [long]; let text = long; let groups = { a: [long], b: [] }; let other = [long];
    for (const n of [1, 2, 3]) {
      try {
        for (const key of ["a", "b", "__proto__"]) {
          list = n === 2 ? [key, ...list] : [...list, undefined];
          text = n === 2 ? key + text : text + key;
          groups = { ...groups, [key]: [...(groups[key] ?? []), n] };
          ${pause}
        }
        other = n === 2 ? [n, long] : other;
        groups = n === 1 ? { first: 1, ...groups } : groups;
        throw new Error("Caught.");
      } catch (error) { ${pause} }
      ${pause}
    }
    return JSON.stringify([list, text, groups, other]);`;
  const { outcome } = await play(body(""));
  assert.equal(outcome.status, "succeeded");
  assert.deepEqual((await play(body('await wait.for({ duration: "1h" });'))).outcome, outcome);
});

test("a mended loop leaves finished rounds alone, however large its variables", async () => {
  const body = (input: string, after: string) => `let all = "";
    for (const id of ["a", "b", "c", "d"]) { all = all + "x".repeat(9000); await shop.pay({ id, ${input} }); ${after} }`;
  const { run, shop } = await play(body('refuse: id === "d"', ""));
  await run.resume(workflowOf(body("", 'await shop.order({ id: "new " + id });'), run.workflow));
  assert.deepEqual(shop.writes, ["a", "b", "c", "d", "new d"]);
});

test("a mended version that starts a variable from another large record never gets a mixture of two", async () => {
  const rows = ["x", "x", "y"].map((team, id) => ({ id, team, notes: "n".repeat(2000) }));
  const body = (first: number, refuse: boolean) => `let best = trigger.rows[${first}];
    for (const row of trigger.rows) { if (row.id === 1) { best = row; } }
    await shop.pay({ id: best.team, refuse: ${refuse} });`;
  const { run, shop } = await play(body(0, true), { event: { rows } });
  assert.match((await run.resume(workflowOf(body(2, false), run.workflow))).error.message, /Put its first value back/);
  await run.resume(workflowOf(body(0, false), run.workflow));
  assert.deepEqual(shop.writes, ["x"]);
});

test("a failure during a stop still withdraws a sibling's approval", async () => {
  const { outcome, shop } = await play(
    `try {
      await parallel({
        asks: async () => { await approval.request({}); },
        fails: async () => { await shop.pay({ id: "x", ms: 3000 }); throw new Error("No x."); },
      });
    } catch (error) { return error.message; }`,
    { disturbances: [{ at: 3, kind: "stop" }] },
  );
  assert.deepEqual([outcome.output, [...shop.approvals.values()]], ["No x.", ["withdrawn"]]);
});

const LOOP = (input: string, list = '["a", "b", "c"]') => `
  try { await shop.pay({ id: "caught", refuse: true }); } catch (error) {}
  for (const id of ${list}) {
    await shop.pay({ id: "first " + id });
    await shop.order({ id, ${input} });
  }`;

test("a mended version resumes at the failed step, and repeats neither a write nor a caught failure", async () => {
  const { run, outcome, shop, times } = await play(LOOP('refuse: id === "b"'));
  assert.equal(outcome.status, "failed");
  assert.equal((await run.resume(workflowOf(LOOP("refuse: false"), run.workflow))).status, "succeeded");
  assert.deepEqual(shop.writes, ["first a", "a", "first b", "b", "first c", "c"]);
  assert.equal(times("caught").length, 1);
});

test("a mended version cannot change a list that was begun", async () => {
  const { run, shop } = await play(LOOP('refuse: id === "b"'));
  const first = run.workflow;
  const changed = await run.resume(workflowOf(LOOP("refuse: false", '["c", "b", "a"]'), first));
  assert.match((changed as { error: { message: string } }).error.message, /not the one that the run began with/);
  await run.resume(workflowOf(LOOP("refuse: false"), first));
  assert.deepEqual(shop.writes, ["first a", "a", "first b", "b", "first c", "c"]);
});

test("a version that moves or remakes a finished write is not fit to resume on", () => {
  const before = workflowOf(`await shop.pay({ id: "x" });`);
  const [node] = before.steps;
  const written = [{ nodeId: node!.id, step: "shop.pay" }];
  const wrap = (kind: string) => ({ ...before, steps: [{ ...workflowOf(kind).steps[0]!, body: [node!] }] });
  assert.match(resumeProblem(before, wrap("for (const a of [1]) {}"), written)!, /into or out of a loop/);
  assert.match(resumeProblem(before, { ...before, steps: [{ ...node!, id: "other" }] }, written)!, /replaced/);
  assert.equal(resumeProblem(before, wrap("try {} catch (error) {}"), written), undefined);
  assert.equal(resumeProblem(before, { ...before, steps: [] }, written), undefined);
});

test("a version that edits a finished write and adds one like it is not fit to resume on", () => {
  const pay = (...ids: string[]) => ids.map((id) => `await shop.pay({ id: "${id}" });`).join("\n");
  const before = workflowOf(pay("done", "failed"));
  const written = [{ nodeId: before.steps[0]!.id, step: "shop.pay" }];
  const problem = (...ids: string[]) => resumeProblem(before, workflowOf(pay(...ids), before), written);
  assert.match(problem("new", "done, edited", "failed")!, /could be done again/);
  assert.equal(problem("new", "done", "failed"), undefined);
  assert.equal(problem("done, edited", "mended"), undefined);
});

test("an approval that code asked for is withdrawn by a cancellation, and asked again by a resume", async () => {
  const { run, shop } = await play(`await shop.script({ calls: [{ step: "approval.request", after: 90000 }] });`, {
    before: (started) => started.time.timer(60_000, () => started.cancel()),
  });
  assert.deepEqual([...shop.approvals.values()], ["withdrawn"]);
  assert.equal((await run.resume()).status, "succeeded");
});

test("code's write in doubt needs attention at once, though another of its calls is waiting", async () => {
  const seen: string[] = [];
  await play(
    `await shop.script({ calls: [{ step: "shop.pay", id: "x", faults: ["lost"] }, { step: "wait.for", duration: "1h" }] });`,
    { before: (run) => run.time.timer(60_000, () => seen.push(run.outcome!.status)) },
  );
  assert.deepEqual(seen, ["needs_attention"]);
});

test("code that would repeat a write with another input after a wait is stopped", async () => {
  const { outcome, shop } = await play(`
    await shop.script({ unrecordedTime: true, calls: [{ id: "a" }, { id: "b", faults: ["busy"] }] });`);
  assert.match(outcome.error!.message, /could repeat a write/);
  assert.deepEqual(shop.writes, ["a"]);
});

test("a password reaches later steps, even after a wait, and is in no entry but its own sealed one", async () => {
  const { run, shop } = await play(`
    const user = await shop.signUp({ id: "ada" });
    await wait.for({ duration: "1d" });
    const letter = "Your password is " + user.password;
    await shop.pay({ id: "mail", letter, headers: { Authorization: "Bearer abc" } });`);
  assert.equal(shop.requests[1]!.input.letter, "Your password is secret-ada");
  const stored = run.store.entries.filter(({ scope }) => scope !== "secrets/");
  assert.doesNotMatch(JSON.stringify(stored), /secret-ada|Bearer abc/);
  assert.deepEqual(run.entries.at(-1)!.input, {
    id: "mail",
    letter: "Your password is ••••••",
    headers: { Authorization: "••••••" },
  });
});

test("a model's Markdown is rendered for Slack, and a record's name pings nobody", async () => {
  const { shop } = await play(
    "const note = await shop.write({}); await shop.post({ text: `${trigger.name}: ${note.text}` });",
    { event: { name: "<!channel> **x**" } },
  );
  assert.equal(
    shop.requests[1]!.input.text,
    "&lt;!channel&gt; **x**: *Won* <https://example.com/a?x=1&amp;y=2|Acme>, R&amp;D &lt;5%",
  );
});

test("a stop waits for a write in flight, but leaves a slow read to the next attempt", async () => {
  const { outcome, times, shop } = await play(
    `await parallel({
      read: async () => { await shop.look({ id: "read", ms: 25000 }, { retry: false }); },
      write: async () => { await shop.pay({ id: "write", ms: 8000 }); },
    });`,
    { disturbances: [{ at: 1, kind: "stop" }] },
  );
  assert.deepEqual([outcome.status, times("read"), shop.writes], ["succeeded", [0, 8], ["write"]]);
});
