import type { Json } from "@heddle/language";
import { Scope } from "@heddle/language/evaluate/index";
import type { Outcome } from "../journal/journal.ts";
import { runStatements } from "../statements/statements.ts";
import { Attempt, type AttemptOptions } from "./attempt.ts";
import type { Completion } from "./completion.ts";
import { Place } from "./place.ts";

export type RunningAttempt = {
  /** Resolves once the outcome is durable. It rejects if the journal or the fence is lost. */
  outcome: Promise<Outcome>;
  /** Something that a branch may be waiting for has changed. False if the attempt has already suspended. */
  nudge(): boolean;
  cancel(): void;
  /** Begins nothing new, lets calls in flight finish, and ends as `interrupted`. */
  stop(): void;
  /** The same, but only from the first moment at which no call is in flight. */
  stopWhenQuiet(): void;
  /** Gives up, as when the fence is known to be lost. */
  fail(error: unknown): void;
};

/** Walks the workflow from its top, taking what the journal has recorded, until the run ends or has to wait. */
export function startAttempt(options: AttemptOptions): RunningAttempt {
  const attempt = new Attempt(options);
  return {
    outcome: walk(attempt),
    nudge: () => attempt.scheduler.nudge(),
    cancel: () => attempt.cancel(),
    stop: () => attempt.stop(),
    stopWhenQuiet: () => attempt.stopWhenQuiet(),
    fail: (error) => attempt.fail(error),
  };
}

async function walk(attempt: Attempt): Promise<Outcome> {
  const { workflow, event, first } = attempt.options;
  const { recorder } = attempt;
  // Either way this yields, so the caller can cancel before the first statement.
  await (first || recorder.loadSecrets());
  const frame = { scope: "", recorded: first ? undefined : await recorder.load(""), traced: true };
  const names = new Scope().declare(workflow.eventName ?? "trigger", event);
  const completion = await runStatements(workflow.steps, new Place(attempt, frame, names).inner());
  if (attempt.fault) {
    await recorder.flush();
    throw attempt.fault.error;
  }
  const outcome = outcomeOf(completion, attempt);
  await recorder.finish(outcome);
  return outcome;
}

function outcomeOf(completion: Completion, { cancelled, stopping, scheduler }: Attempt): Outcome {
  switch (completion.kind) {
    case "failed":
      return { status: "failed", error: completion.failure };
    case "aborted":
      return { status: cancelled && !stopping ? "cancelled" : "interrupted" };
    case "blocked": {
      const { wakeAt, attention } = scheduler.suspension!;
      return attention ? { status: "needs_attention", wakeAt, error: attention } : { status: "waiting", wakeAt };
    }
    default:
      return {
        status: "succeeded",
        output: completion.kind === "return" ? ((completion.value ?? null) as Json) : null,
      };
  }
}
