import { LRUCache } from "lru-cache";
import { OperationError } from "../operations/error.ts";

type Limit = { count: number; windowMs: number; what: string };

export type RateLimiter = {
  /** Counts one use under `key`, or throws a `rate_limited` error. */
  take(key: string): void;
  forget(key: string): void;
};

/** Allows `count` uses for each key in each window, in this process. */
export function createRateLimiter({ count, windowMs, what }: Limit): RateLimiter {
  const windows = new LRUCache<string, { used: number; endsAt: number }>({ max: 20_000 });
  return {
    take(key) {
      const now = Date.now();
      let window = windows.get(key);
      if (!window || window.endsAt <= now) windows.set(key, (window = { used: 0, endsAt: now + windowMs }));
      if (++window.used <= count) return;
      const retryAfterSeconds = Math.ceil((window.endsAt - now) / 1000);
      throw new OperationError("rate_limited", `Too many ${what}. Try again in ${retryAfterSeconds} seconds.`, {
        retryAfterSeconds,
      });
    },
    forget: (key) => void windows.delete(key),
  };
}
