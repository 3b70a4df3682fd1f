import { Worker } from "node:worker_threads";
import { StepError } from "../kit/step-error.ts";
import { type FromWorker, TOO_SLOW, type ToWorker, type Watch, WATCH_DEADLINE, WATCH_JOB } from "./protocol.ts";

/** QuickJS cannot be interrupted inside its built-ins, such as a regular expression. After this, the thread is ended. */
const GRACE_MS = 500;

export type Job = {
  id: number;
  owner: string;
  source: string;
  input: string;
  apps: string[];
  call(step: string, input: string): Promise<string>;
  resolve(text: string): void;
  reject(error: StepError): void;
};

/** A thread that runs one tenant's code at a time, so that code which hogs it holds up nobody else. */
export class Lane {
  readonly jobs = new Map<number, Job>();
  owner = "";
  ended = false;
  idleSince = 0;
  readonly #watch: Watch = new Float64Array(new SharedArrayBuffer(16));
  readonly #worker: Worker;
  readonly #onRoom: () => void;

  constructor(onRoom: () => void) {
    this.#onRoom = onRoom;
    this.#worker = new Worker(new URL("./sandbox-worker.ts", import.meta.url), {
      workerData: this.#watch,
      execArgv: [],
      env: {},
      resourceLimits: { maxOldGenerationSizeMb: 256, stackSizeMb: 16 },
    });
    this.#worker.on("message", (message: FromWorker) => this.#receive(message));
    this.#worker.on("error", (error) => this.end(`The sandbox failed: ${error.message}`));
  }

  start(job: Job): void {
    const { id, owner, source, input, apps } = job;
    this.owner = owner;
    this.jobs.set(id, job);
    this.#worker.ref();
    this.#post({ kind: "start", job: id, owner, source, input, apps });
  }

  cancel(job: Job): void {
    if (this.jobs.has(job.id)) this.#post({ kind: "cancel", job: job.id });
  }

  endIfStuck(): void {
    const deadline = this.#watch[WATCH_DEADLINE]!;
    if (deadline > 0 && Date.now() > deadline + GRACE_MS) this.end(TOO_SLOW);
  }

  /** The code that was running is to blame. The rest can safely run again, since their calls are journaled. */
  end(reason = ""): void {
    this.ended = true;
    void this.#worker.terminate();
    const culprit = this.#watch[WATCH_DEADLINE] ? this.#watch[WATCH_JOB] : undefined;
    for (const job of this.jobs.values()) {
      const blameless = culprit !== undefined && job.id !== culprit;
      job.reject(
        blameless
          ? new StepError("not-applied", "The sandbox was restarted, because other code in it did not stop.")
          : new StepError("refused", reason),
      );
    }
    this.jobs.clear();
    this.#onRoom();
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    const job = this.jobs.get(message.job);
    if (!job) return;
    if (message.kind === "call") {
      const reply = (ok: boolean, text: string): void =>
        this.#post({ kind: "reply", job: job.id, call: message.call, ok, text });
      job.call(message.step, message.input).then(
        (text) => reply(true, text),
        (error: Error) => reply(false, error.message),
      );
      return;
    }
    this.jobs.delete(job.id);
    if (this.jobs.size === 0) {
      this.#worker.unref();
      this.idleSince = Date.now();
    }
    if (message.ok) job.resolve(message.text);
    else job.reject(new StepError("refused", message.text));
    this.#onRoom();
  }
}
