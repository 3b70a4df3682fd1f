import { setImmediate } from "node:timers/promises";

/** A clock that jumps from one timer to the next, in the same order every time. */
export class VirtualTime {
  time = Date.parse("2027-01-04T09:00:00Z");
  #timers: { at: number; callback(): void }[] = [];

  now = () => this.time;

  timer = (ms: number, callback: () => void) => {
    const timer = { at: this.time + Math.max(ms, 0), callback };
    this.#timers.splice(this.#timers.findLastIndex(({ at }) => at <= timer.at) + 1, 0, timer);
    return () => void (this.#timers = this.#timers.filter((other) => other !== timer));
  };

  sleep = (ms: number) => new Promise<void>((resolve) => this.timer(ms, resolve));

  turn = () => this.sleep(0);

  /** Runs until nothing is left to happen. */
  async run() {
    for (let events = 0; events < 1_000_000; events++) {
      await setImmediate();
      const next = this.#timers.shift();
      if (!next) return;
      this.time = next.at;
      next.callback();
    }
    throw new Error("The simulation did not come to rest.");
  }
}

export function seeded(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  /** A whole number below `limit`. */
  return (limit: number) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) % limit;
  };
}
