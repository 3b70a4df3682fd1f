import type { Failure } from "../journal/journal.ts";
import type { Clock } from "./clock.ts";

/** What a branch is waiting for. */
export type Block = {
  until?: number;
  /** How many nudges there had been when it last looked. A later one wakes it. */
  afterNudge?: number;
  attention?: Failure;
};

function least(first: number | undefined, second: number | undefined): number | undefined {
  return first === undefined || second === undefined ? (first ?? second) : Math.min(first, second);
}

/** Ends as soon as one of the two would. */
export function eitherBlock(first: Block, second: Block): Block {
  return {
    until: least(first.until, second.until),
    afterNudge: least(first.afterNudge, second.afterNudge),
    attention: first.attention ?? second.attention,
  };
}

export type Suspension = { wakeAt: number | null; attention: Failure | undefined };

type Parked = { block: Block; shouldLeave(): boolean; release(woken: boolean): void };

/** Parks the branches that wait, wakes each on time, and suspends the run once none has anything to do. */
export class Scheduler {
  nudges = 0;
  suspension: Suspension | undefined;
  readonly #clock: Clock;
  readonly #lingerMs: number;
  readonly #parked = new Set<Parked>();
  #active = 1;

  constructor(clock: Clock, lingerMs: number) {
    this.#clock = clock;
    this.#lingerMs = lingerMs;
  }

  /** Gives true when the branch should look again, and false when the run suspends. */
  park(block: Block, shouldLeave: () => boolean): Promise<boolean> {
    if (this.suspension) return Promise.resolve(false);
    if (shouldLeave() || (block.afterNudge ?? Infinity) < this.nudges) return Promise.resolve(true);
    return new Promise((resolve) => {
      const release = (woken: boolean): void => {
        cancelTimer?.();
        this.#parked.delete(parked);
        this.#active++;
        resolve(woken);
      };
      const parked = { block, shouldLeave, release };
      const { until } = block;
      const cancelTimer =
        until === undefined ? undefined : this.#clock.timer(until - this.#clock.now(), () => release(true));
      this.#parked.add(parked);
      this.#leave();
    });
  }

  /** Runs branches side by side. The last to end carries on as their parent. */
  async fork(branches: (() => Promise<void>)[]): Promise<void> {
    let left = branches.length;
    if (left === 0) return;
    this.#active += left - 1;
    await Promise.all(
      branches.map(async (branch) => {
        await branch();
        if (--left > 0) this.#leave();
      }),
    );
  }

  /** False if it came too late for this attempt. */
  nudge(): boolean {
    this.nudges++;
    for (const { block, release } of this.#parked) if (block.afterNudge !== undefined) release(true);
    return this.suspension === undefined;
  }

  releaseLeavers(): void {
    for (const { shouldLeave, release } of this.#parked) if (shouldLeave()) release(true);
  }

  #leave(): void {
    if (--this.#active > 0) return;
    const blocks = Array.from(this.#parked, ({ block }) => block);
    const wakeAt = blocks.reduce((soonest, { until }) => Math.min(soonest, until ?? Infinity), Infinity);
    if (this.#clock.skipTo && wakeAt < Infinity) {
      this.#clock.skipTo(wakeAt);
      for (const { block, release } of this.#parked) if (block.until === wakeAt) release(true);
      return;
    }
    if (wakeAt - this.#clock.now() < this.#lingerMs) return;
    const attention = blocks.find((block) => block.attention)?.attention;
    this.suspension = { wakeAt: wakeAt === Infinity ? null : wakeAt, attention };
    for (const { release } of this.#parked) release(false);
  }
}
