import { parentPort, workerData } from "node:worker_threads";
import { Execution } from "./execution.ts";
import { type FromWorker, type ToWorker, type Watch, WATCH_DEADLINE, WATCH_JOB } from "./protocol.ts";
import { createMachine, createSandbox, hasGrown, recycle, type Sandbox } from "./sandbox.ts";

const MOST_SPARES = 2;

const watch = workerData as Watch;
const executions = new Map<number, Execution>();
/** Fresh worlds, made while nobody waits. Their machines have run only this owner's code. */
let spares = { owner: "", sandboxes: [] as Sandbox[] };

function post(message: FromWorker): void {
  parentPort!.postMessage(message);
}

function watched(job: number, execution: Execution, slice: () => void): void {
  watch[WATCH_JOB] = job;
  watch[WATCH_DEADLINE] = Date.now() + execution.budgetMs;
  slice();
  const { ending, sandbox } = execution;
  if (ending) {
    executions.delete(job);
    post({ kind: "end", job, ...ending });
    const reusable = ending.ok && !hasGrown(sandbox.machine) && spares.sandboxes.length < MOST_SPARES;
    if (reusable && recycle(sandbox)) spares.sandboxes.push(createSandbox(sandbox.machine));
  }
  watch[WATCH_DEADLINE] = 0;
}

async function handle(message: ToWorker): Promise<void> {
  const { job } = message;
  if (message.kind === "start") {
    if (spares.owner !== message.owner) spares = { owner: message.owner, sandboxes: [] };
    const sandbox = spares.sandboxes.pop() ?? createSandbox(await createMachine());
    const execution = new Execution(sandbox, (call, step, input) => post({ kind: "call", job, call, step, input }));
    executions.set(job, execution);
    return watched(job, execution, () => execution.start(message));
  }
  const execution = executions.get(job);
  if (!execution) return;
  if (message.kind === "reply") return watched(job, execution, () => execution.reply(message));
  executions.delete(job);
  post({ kind: "end", job, ok: false, text: "The code was stopped." });
}

// In order, so that a cancellation cannot overtake its start.
let handled = Promise.resolve();
parentPort!.on("message", (message: ToWorker) => void (handled = handled.then(() => handle(message))));
