import { parseDuration, type StepOptions } from "@heddle/language";

const DEFAULT_ATTEMPTS = 4;
/** A service that says when to come back is busy, not broken, so it gets more patience. */
const ATTEMPTS_WHEN_TOLD = 12;
const FIRST_DELAY_MS = 1000;
const LONGEST_DELAY_MS = 3_600_000;
const LONGEST_RETRY_AFTER_MS = 86_400_000;

/** How long to pause before trying again, or `undefined` when the attempts are used up. */
export function retryDelay(retry: StepOptions["retry"], failures: number, retryAfterMs?: number): number | undefined {
  const usual = retryAfterMs === undefined ? DEFAULT_ATTEMPTS : ATTEMPTS_WHEN_TOLD;
  if (retry === false || failures >= (retry?.attempts ?? usual)) return undefined;
  if (retryAfterMs !== undefined && retryAfterMs > LONGEST_RETRY_AFTER_MS) return undefined;
  const first = (retry?.delay === undefined ? undefined : parseDuration(retry.delay)) ?? FIRST_DELAY_MS;
  const backoff = Math.min(first * 2 ** (failures - 1), Math.max(first, LONGEST_DELAY_MS));
  // The service's own figure stands, with a floor that grows in case it keeps saying "at once".
  return retryAfterMs === undefined ? backoff : Math.max(retryAfterMs, Math.floor(backoff / 16));
}
