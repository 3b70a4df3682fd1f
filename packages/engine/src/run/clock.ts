export type Clock = {
  now(): number;
  /** Calls back after a delay, unless the function that it gives is called first. */
  timer(ms: number, callback: () => void): () => void;
  /** Lets work that is ready at the same moment go first, so that it shares a commit. */
  turn(): Promise<void>;
  /** A virtual clock jumps ahead when every branch is waiting, so that the run need not suspend and replay. */
  skipTo?(time: number): void;
};

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const systemClock: Clock = {
  now: () => Date.now(),
  timer(ms, callback) {
    const timer = setTimeout(callback, Math.min(ms, LONGEST_TIMER_MS));
    return () => clearTimeout(timer);
  },
  turn: () => new Promise((resolve) => setImmediate(resolve)),
};

export function sleep(clock: Clock, ms: number): Promise<void> {
  return new Promise((resolve) => clock.timer(ms, resolve));
}
