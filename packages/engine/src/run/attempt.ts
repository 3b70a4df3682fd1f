import type { Catalog, Json, Workflow } from "@heddle/language";
import { EvaluationError } from "@heddle/language/evaluate/value";
import type { Journal } from "../journal/journal.ts";
import { Recorder } from "../journal/recorder.ts";
import type { Steps } from "../steps/steps.ts";
import { type Clock, sleep } from "./clock.ts";
import { Scheduler } from "./scheduler.ts";

export type AttemptOptions = {
  runId: string;
  workflow: Workflow;
  catalog: Catalog;
  event: Json;
  journal: Journal;
  steps: Steps;
  clock: Clock;
  /** No attempt came before, so there is nothing to load. */
  first: boolean;
  /** How often a person has resumed the run. A failure from an earlier count is tried again. */
  resumes: number;
  /** A wait shorter than this is sat out instead of suspending the run. */
  lingerMs?: number;
  allowUnresolved?: boolean;
  mostWork?: number;
};

const STATEMENT_WORK = 50;
const WORK_BETWEEN_BREATHS = 300_000;
const MOST_WORK = 3_000_000_000;
const MOST_BUFFERED = 1000;

/** What all branches of one attempt share. */
export class Attempt {
  readonly options: AttemptOptions;
  readonly clock: Clock;
  readonly recorder: Recorder;
  readonly scheduler: Scheduler;
  readonly meter = { spent: 0 };
  /** What to do for each call in flight, should the run be cancelled or stopped. */
  readonly inFlight = new Set<() => void>();
  /** About how much data its branches have in scope. */
  heldBytes = 0;
  cancelled = false;
  /** A branch that leaves because of this withdraws nothing, so only a later attempt can abandon it. */
  stopping = false;
  /** Not the workflow's doing: a lost fence, or a database error. */
  fault: { error: unknown } | undefined;
  #stopWhenQuiet = false;
  #breathedAt = 0;

  constructor(options: AttemptOptions) {
    this.options = options;
    this.clock = options.clock;
    this.recorder = new Recorder(options.journal, options.clock, (error) => this.fail(error));
    this.scheduler = new Scheduler(options.clock, options.lingerMs ?? 0);
  }

  /** Whether nothing new may begin. */
  get halted(): boolean {
    return this.stopping || this.cancelled || this.fault !== undefined;
  }

  stop(): void {
    if (this.stopping) return;
    this.stopping = true;
    for (const interrupt of this.inFlight) interrupt();
    this.scheduler.releaseLeavers();
  }

  stopWhenQuiet(): void {
    this.#stopWhenQuiet = true;
  }

  /** Called between pieces of work, where the run could be handed on without holding up any branch. */
  offerHandover(): void {
    if (this.#stopWhenQuiet && this.inFlight.size === 0) this.stop();
  }

  cancel(): void {
    if (this.cancelled) return;
    this.cancelled = true;
    for (const interrupt of this.inFlight) interrupt();
    this.scheduler.releaseLeavers();
  }

  fail(error: unknown): void {
    this.fault ??= { error };
    this.scheduler.releaseLeavers();
  }

  /** Counts a statement, and says whether to `breathe` before it. */
  isTired(): boolean {
    this.meter.spent += STATEMENT_WORK;
    return this.meter.spent - this.#breathedAt > WORK_BETWEEN_BREATHS || this.recorder.buffered > MOST_BUFFERED;
  }

  /** Lets other runs have the processor, and keeps a long loop's entries from piling up in memory. */
  async breathe(): Promise<void> {
    if (this.meter.spent > (this.options.mostWork ?? MOST_WORK)) {
      throw new EvaluationError(
        "This run has computed for too long. Give its loops less to do, and build a long list or text with map, filter or join instead of adding to it in each round.",
      );
    }
    if (this.meter.spent - this.#breathedAt > WORK_BETWEEN_BREATHS) {
      this.#breathedAt = this.meter.spent;
      await sleep(this.clock, 0);
    }
    if (this.recorder.buffered > MOST_BUFFERED) await this.recorder.flush();
  }
}
