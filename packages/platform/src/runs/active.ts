import { setMaxListeners } from "node:events";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { closeEnginePool } from "./sql.ts";

const HEARTBEAT_MS = 2000;
/** How many runs a process advances at once. */
export const RUN_SLOTS = 400;

type ActiveAttempt = {
  tenantId: string;
  /** Renews its lease, and acts on any nudge or cancellation. */
  check(): void;
  stop(): void;
};

/** The attempts that this process is making, and its other work on runs that a shutdown should wait for. */
class ActiveRuns {
  readonly stopping = new AbortController();
  readonly #attempts = new Map<string, ActiveAttempt>();
  readonly #byTenant = new Map<string, number>();
  readonly #work = new Set<Promise<unknown>>();
  readonly #platform: Platform;

  constructor(platform: Platform) {
    this.#platform = platform;
    setMaxListeners(0, this.stopping.signal);
    const beating = setInterval(() => this.#attempts.forEach((attempt) => attempt.check()), HEARTBEAT_MS).unref();
    platform.events.subscribeAll(({ topic, type }) => {
      if (type === "nudged") this.#attempts.get(topic.slice("run:".length))?.check();
    });
    platform.onClose(async () => {
      await this.stop();
      clearInterval(beating);
      await closeEnginePool(platform);
    });
  }

  get size(): number {
    return this.#attempts.size;
  }

  has(runId: string): boolean {
    return this.#attempts.has(runId);
  }

  countFor(tenantId: string): number {
    return this.#byTenant.get(tenantId) ?? 0;
  }

  /** A tenant may hold as many slots as are left free, so however slow its runs, the next tenant finds some. */
  hasRoomFor(tenantId: string): boolean {
    return this.countFor(tenantId) < RUN_SLOTS - this.size;
  }

  /** Counts a run as this process's own, until the function that it gives is called. */
  add(runId: string, attempt: ActiveAttempt): () => void {
    const { tenantId } = attempt;
    this.#attempts.set(runId, attempt);
    this.#byTenant.set(tenantId, this.countFor(tenantId) + 1);
    return () => {
      this.#attempts.delete(runId);
      if (this.countFor(tenantId) > 1) this.#byTenant.set(tenantId, this.countFor(tenantId) - 1);
      else this.#byTenant.delete(tenantId);
    };
  }

  track<Result>(work: Promise<Result>): Promise<Result> {
    const forget = (): void => void this.#work.delete(settled);
    const settled = work.then(forget, forget);
    this.#work.add(settled);
    return work;
  }

  /** For work that nobody waits on, and that the sweep repeats should it fail. */
  inBackground(what: string, work: Promise<unknown>): void {
    this.track(work).catch((error: unknown) => this.#platform.log.warn({ err: error }, `Could not ${what} yet`));
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    for (const attempt of this.#attempts.values()) attempt.stop();
    while (this.#work.size > 0) await Promise.all(this.#work);
  }
}

export const activeRuns = perPlatform((platform) => new ActiveRuns(platform));

/** Begins nothing new, lets calls in flight finish, and hands each run on to the next worker. */
export function stopRuns(platform: Platform): Promise<void> {
  return activeRuns(platform).stop();
}
