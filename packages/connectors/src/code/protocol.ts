export const CPU_LIMIT_MS = 5000;
export const MEMORY_LIMIT_MB = 64;
export const MAX_SOURCE_LENGTH = 200_000;
/** Of the result, and of the input of each call. */
export const MAX_VALUE_LENGTH = 5 * 1024 * 1024;
export const MAX_CALLS = 1000;

export const TOO_SLOW = `The code ran for more than ${CPU_LIMIT_MS / 1000} s of computing time. Look for a loop that does not end.`;
export const TOO_HUNGRY = `The code used more than ${MEMORY_LIMIT_MB} MB of memory. Work on less data at a time.`;

/** Values cross as JSON text, in which a big integer is an object with this one field. */
export const INTEGER_MARK = "$heddle:integer";

export type ToWorker =
  | { kind: "start"; job: number; owner: string; source: string; input: string; apps: string[] }
  | { kind: "reply"; job: number; call: number; ok: boolean; text: string }
  | { kind: "cancel"; job: number };

export type FromWorker =
  | { kind: "call"; job: number; call: number; step: string; input: string }
  | { kind: "end"; job: number; ok: boolean; text: string };

/** Shared memory in which a worker says whose code it is running, and by when that must have stopped. */
export type Watch = Float64Array;
export const WATCH_JOB = 0;
export const WATCH_DEADLINE = 1;
