import type { Json, JsonObject } from "@heddle/language";
import { type Answer, StepFailure, type Steps, type StoredEntry } from "../../src/index.ts";
import type { SimulatedRun } from "./simulated-run.ts";

/**
 * A service whose behaviour each call's input dictates: `ms` is how long it takes, and `faults` says what
 * befalls the first requests with that `id`: busy (429), lost (5xx before applying), unheard (5xx after), refused or hang.
 */
export function simulatedShop(run: SimulatedRun) {
  const { time } = run;
  const began = time.now();
  const writes: string[] = [];
  const requests: { id: string; at: number; key: string; input: JsonObject }[] = [];
  const approvals = new Map<string, Answer | "withdrawn">();
  const outputOf = (id: string): Json => ({
    n: id.length,
    text: "**Won** [Acme](https://example.com/a?x=1&y=2), R&D <5%",
    password: `secret-${id}`,
  });

  const steps: Steps = {
    async run({ step, input, effect }, context) {
      const id = String(input.id);
      if (step === "shop.script") {
        const stamp = await context.remember("stamp", async () => time.now());
        const call = (inner: JsonObject) =>
          context.call(String(inner.step ?? "shop.order"), {
            ...inner,
            stamp: input.unrecordedTime ? time.now() : stamp,
          });
        return { output: await Promise.all((input.calls as JsonObject[]).map(call)) };
      }
      if (input.turn && context.progress === undefined) return { progress: "turn", afterMs: 5000, unsent: true };
      if (typeof context.progress === "number") {
        return context.progress > 1 ? { progress: context.progress - 1, afterMs: 60_000 } : { output: outputOf(id) };
      }
      const fault = (input.faults as string[] | undefined)?.[requests.filter((earlier) => earlier.id === id).length];
      requests.push({ id, at: time.now() - began, key: context.idempotencyKey, input });
      await time.sleep(run.random(10));
      if (fault === "busy") throw new StepFailure("not-applied", "Slow down.", 7000);
      if (fault === "refused" || input.refuse) throw new StepFailure("refused", `No ${id}.`);
      if (fault === "lost") throw new StepFailure("unknown", "The shop is down.");
      if (effect === "write") writes.push(id);
      await (fault === "hang" ? new Promise(() => {}) : time.sleep(Number(input.ms ?? run.random(200))));
      if (fault === "unheard") throw new StepFailure("unknown", "The connection dropped.");
      return input.polls ? { progress: input.polls, afterMs: 60_000 } : { output: outputOf(id) };
    },

    canReconcile: ({ step }) => step === "shop.order",

    async reconcile({ input }) {
      await time.sleep(run.random(50));
      const id = String(input.id);
      return writes.includes(id) ? { state: "done", output: outputOf(id) } : { state: "absent" };
    },

    async ask({ key, resumes, input, until }) {
      const reference = `${key}@${resumes}`;
      const decide = (approved: boolean) => {
        const open = (approvals.get(reference) as Answer).state === "pending";
        if (open) approvals.set(reference, { state: "done", output: { approved, n: Number(approved) } });
      };
      if (!approvals.has(reference)) {
        approvals.set(reference, { state: "pending", reference });
        if (typeof input.after === "number") time.timer(input.after, () => (decide(true), run.nudge()));
      }
      if (until !== undefined && time.now() >= until) decide(false);
      const answer = approvals.get(reference)!;
      // The answer is stale by the time it arrives, which is where a wake could be lost.
      await time.sleep(run.random(20));
      return answer === "withdrawn" ? { state: "failed", message: "Withdrawn." } : answer;
    },

    async withdraw({ key, resumes }) {
      approvals.set(`${key}@${resumes}`, "withdrawn");
    },
  };

  /** A person who looks in the shop before answering. */
  function attend(entry: StoredEntry) {
    const id = String(JSON.parse(entry.data).input.id);
    time.timer(1000 + run.random(90_000), () =>
      run.settle(entry, writes.includes(id) ? { action: "done", output: outputOf(id) } : { action: "retry" }),
    );
  }

  return { steps, writes, requests, approvals, attend };
}
