import { hash, timingSafeEqual } from "node:crypto";

const TOLERANCE_SECONDS = 300;

/** Compares in constant time, whatever the lengths. */
export function sameText(given: string, expected: string): boolean {
  return timingSafeEqual(hash("sha256", given, "buffer"), hash("sha256", expected, "buffer"));
}

/** Whether a signed time, in epoch seconds, is near enough to now that the request is no replay. */
export function isFresh(timestamp: string | undefined): boolean {
  return Math.abs(Date.now() / 1000 - Number(timestamp)) <= TOLERANCE_SECONDS;
}
