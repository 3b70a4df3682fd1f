import { stringifyJson } from "@heddle/language/values/json";

/** Tells whether a value has changed. Not a secure hash: Web Crypto has none that is synchronous. */
export function fingerprint(value: unknown): string {
  const text = stringifyJson(value);
  let [low, high] = [0x811c9dc5, text.length];
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (low >>> 13) ^ text.charCodeAt(at), 0x5bd1e995);
  }
  return (low >>> 0).toString(36) + (high >>> 0).toString(36);
}
