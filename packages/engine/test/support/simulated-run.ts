import type { Json, Workflow } from "@heddle/language";
import {
  FenceLost,
  type Journal,
  type Outcome,
  type RunningAttempt,
  type Settlement,
  settlementSlot,
  settlementsScope,
  startAttempt,
  type Steps,
  type StoredEntry,
  viewEntry,
} from "../../src/index.ts";
import { MemoryJournal } from "../../src/journal/memory-journal.ts";
import { catalog } from "./shop.ts";
import { seeded, VirtualTime } from "./virtual-time.ts";

export type Disturbance = {
  /** Boundaries are counted across attempts: one before each commit is stored, and one after. */
  at: number;
  /** `overlap` pauses the process for so long that another takes over, and then lets it go on. */
  kind: "crash" | "overlap" | "stop" | "database-error";
};

export type Settings = {
  seed?: number;
  event?: Json;
  disturbances?: Disturbance[];
  without?: "fence" | "started";
  onAttention?(entry: StoredEntry): void;
};

type Process = { gate(): Promise<void> | undefined; attempt?: RunningAttempt; nudges: number };

const NEVER = new Promise<void>(() => {});
const LEASE_MS = 6000;

/** What Postgres and Temporal do for one run, in virtual time: the fence, the journal, nudges and timers. */
export class SimulatedRun {
  readonly time = new VirtualTime();
  readonly store = new MemoryJournal();
  readonly random: (limit: number) => number;
  outcome: Outcome | undefined;
  boundaries = 0;
  attempts = 0;
  loadedBytes = 0;
  storedBytes = 0;
  workflow: Workflow;
  steps: Steps = undefined as never;
  readonly #settings: Settings;
  #fence = 0;
  #nudges = 0;
  #resumes = 0;
  #cancelled = false;
  #current: Process | undefined;
  #cancelWake = () => {};

  constructor(workflow: Workflow, settings: Settings = {}) {
    this.workflow = workflow;
    this.#settings = settings;
    this.random = seeded(settings.seed ?? 1);
  }

  get entries() {
    return this.store.entries.filter(({ kind }) => kind !== "note").map(viewEntry);
  }

  async start(steps: Steps) {
    this.steps = steps;
    this.#claim();
    await this.time.run();
    return this.outcome!;
  }

  resume(workflow = this.workflow) {
    this.workflow = workflow;
    this.#resumes++;
    this.#cancelled = false;
    return this.start(this.steps);
  }

  cancel() {
    this.#cancelled = true;
    this.#current?.attempt?.cancel();
    this.nudge();
  }

  nudge() {
    this.#nudges++;
    const process = this.#current;
    if (process?.attempt?.nudge()) process.nudges = this.#nudges;
    else if (!process && this.outcome && "wakeAt" in this.outcome) this.#wakeIn(this.random(20));
  }

  settle(entry: StoredEntry, settlement: Omit<Settlement, "by">) {
    const place = { scope: settlementsScope(entry.scope + entry.slot), slot: settlementSlot(JSON.parse(entry.data)) };
    void this.store.commit([
      { ...entry, ...place, kind: "note", data: JSON.stringify({ ...settlement, by: "Admin" }) },
    ]);
    this.nudge();
  }

  #wakeIn(ms: number) {
    this.#cancelWake();
    this.#cancelWake = this.time.timer(ms, () => this.#claim());
  }

  #claim() {
    const { time } = this;
    const fence = ++this.#fence;
    const process: Process = (this.#current = { gate: () => undefined, nudges: this.#nudges });
    // Whatever a process does, and whatever it hears, waits for as long as it is paused or dead.
    const through = async <Result>(work: () => Promise<Result>) => {
      await process.gate();
      try {
        return await work();
      } finally {
        await process.gate();
      }
    };
    const steps: Steps = {
      canReconcile: this.steps.canReconcile,
      run: (call, context) => through(async () => (context.signal.throwIfAborted(), this.steps.run(call, context))),
      reconcile: (call, context) => through(() => this.steps.reconcile(call, context)),
      ask: (question) => through(() => this.steps.ask(question)),
      withdraw: (question) => through(() => this.steps.withdraw(question)),
    };
    const journal: Journal = {
      load: (scope) =>
        through(async () => {
          await time.sleep(this.random(3));
          const entries = await this.store.load(scope);
          this.loadedBytes += bytesOf(entries);
          return entries;
        }),
      commit: (entries, outcome) => through(() => this.#commit(process, fence, entries, outcome)),
    };
    const { workflow } = this;
    const run = { runId: "run", workflow, catalog, event: this.#settings.event ?? {}, resumes: this.#resumes };
    this.attempts++;
    process.attempt = startAttempt({ ...run, journal, steps, clock: time, lingerMs: 900, first: fence === 1 });
    if (this.#cancelled) process.attempt.cancel();
    process.attempt.outcome.catch((error) => {
      if (!(error instanceof FenceLost) && error.message !== "The database is away.") throw error;
      if (this.#current === process) this.#abandon();
    });
  }

  #abandon() {
    this.#current = undefined;
    this.outcome = undefined;
    this.#wakeIn(this.random(LEASE_MS));
  }

  async #boundary(process: Process, ended: boolean) {
    const count = this.boundaries++;
    const kind = this.#settings.disturbances?.find(({ at }) => at === count)?.kind;
    if (kind === "database-error") throw new Error("The database is away.");
    if (kind === "stop") process.attempt!.stop();
    if (kind !== "crash" && kind !== "overlap") return;
    const pause = kind === "crash" ? NEVER : this.time.sleep(this.random(this.random(2) ? 2 * LEASE_MS : 60_000));
    process.gate = () => pause;
    if (!ended && this.#current === process) this.#abandon();
    await pause;
  }

  async #commit(process: Process, fence: number, entries: StoredEntry[], outcome: Outcome | undefined) {
    const { without, onAttention } = this.#settings;
    await this.time.sleep(this.random(3));
    await this.#boundary(process, false);
    if (fence !== this.#fence && without !== "fence") throw new FenceLost();
    const kept = entries.filter(
      ({ effect, status }) => without !== "started" || effect !== "write" || status !== "running",
    );
    this.storedBytes += bytesOf(kept);
    await this.store.commit(kept);
    for (const entry of kept) if (entry.status === "attention") onAttention?.(entry);
    if (outcome) {
      this.outcome = outcome;
      this.#current = undefined;
      this.#cancelWake();
      const waits = "wakeAt" in outcome;
      if (outcome.status === "interrupted" || (waits && process.nudges !== this.#nudges)) this.#wakeIn(0);
      else if (waits && outcome.wakeAt !== null) this.#wakeIn(outcome.wakeAt - this.time.now());
    }
    await this.#boundary(process, outcome !== undefined);
  }
}

function bytesOf(entries: StoredEntry[]) {
  return entries.reduce((bytes, { data }) => bytes + data.length + 50, 0);
}
