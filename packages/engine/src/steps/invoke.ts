import { parseDuration } from "@heddle/language";
import { NestedCalls } from "./nested-calls.ts";
import type { StepProgress, StepRecord, Task } from "./step-record.ts";
import { isStepFailure, type StepContext, StepFailure } from "./steps.ts";

const DEFAULT_TIMEOUT_MS = 30_000;
const LONGEST_TIMEOUT_MS = 3_600_000;
/**
 * How long a write may take to answer after a cancellation, so that the history can say what it did; and a read
 * after a stop, before it is left for the next worker. A stop waits for a write until its deadline.
 */
const GRACE_MS = 5000;

export type Invoked<Reply> =
  | { reply: Reply }
  | { failure: StepFailure }
  /** One of the step's own calls has to wait, or the run is stopping. The step is run again later. */
  | { interruption: StepProgress };

export function timeoutOf({ options, entry }: Task): number {
  const own = options?.timeout === undefined ? undefined : parseDuration(options.timeout);
  return Math.min(own ?? entry.timeoutMs ?? DEFAULT_TIMEOUT_MS, LONGEST_TIMEOUT_MS);
}

/** Makes one outside call, which ends by the deadline whether or not the step heeds its signal. */
export async function invoke<Reply>(
  record: StepRecord,
  task: Task,
  deadline: number,
  call: (context: StepContext) => Promise<Reply>,
): Promise<Invoked<Reply>> {
  const { attempt, state } = record;
  const { clock } = attempt;
  const controller = new AbortController();
  const { promise, resolve, reject } = Promise.withResolvers<Reply>();
  const abort = (message: string): void => {
    const failure = new StepFailure("unknown", message);
    reject(failure);
    controller.abort(failure);
  };
  const timers = [
    clock.timer(deadline - clock.now(), () => abort(`The step did not finish within ${timeoutOf(task) / 1000} s.`)),
  ];
  let interruption: StepProgress | undefined;
  const giveUp = (): void => {
    interruption = { kind: "aborted" };
    abort("The step was put off.");
  };
  const onHalt = (): void => {
    const reads = task.call.effect === "read";
    if (attempt.cancelled) timers.push(clock.timer(reads ? 0 : GRACE_MS, () => abort("The run was cancelled.")));
    else if (reads) timers.push(clock.timer(GRACE_MS, giveUp));
  };
  let nested: NestedCalls | undefined;
  const calls = (): NestedCalls =>
    (nested ??= new NestedCalls(record, deadline, controller.signal, () => abort("The step was put off.")));
  attempt.inFlight.add(onHalt);
  let result: Invoked<Reply>;
  try {
    call({
      signal: controller.signal,
      idempotencyKey: `${attempt.options.runId}:${record.key}`,
      startedAt: state.attempts[0]?.startedAt ?? record.startedAt,
      catalog: attempt.options.catalog,
      progress: state.pending?.progress,
      call: (step, input, options) => calls().call(step, input, options?.readOnly ?? false),
      remember: (key, compute) => calls().remember(key, compute),
    }).then(resolve, reject);
    result = { reply: await promise };
  } catch (error) {
    if (!isStepFailure(error)) throw error;
    result = { failure: error };
  } finally {
    for (const cancel of timers) cancel();
    if (nested) await nested.close();
    attempt.inFlight.delete(onHalt);
  }
  interruption ??= nested?.interruption;
  return interruption ? { interruption } : result;
}
