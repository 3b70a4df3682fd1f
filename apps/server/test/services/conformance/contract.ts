import type { Reply } from "./proxy.ts";
import type { Call } from "./rig.ts";

/** Quotes, markup, pings, line breaks, path steps and text outside ASCII. */
export const AWKWARD = `O'Ex "q" \\ <!channel> <b>R&D</b> *x* @everyone 100%_ ../a?b#c\r\nBcc: x@example.com é😀`;

export const ONE_LINE = AWKWARD.replace("\r\n", " ");

export const NO_LISTS = "it lists nothing";

/** Why a check has nothing to test in this connector. */
type Exempt = string;

/** How one connector takes each of the suite's checks. */
export type Contract = {
  connector: string;
  /** A fresh call that succeeds. */
  call(): Call;
  /** In place of a step, for a connector that has none. */
  act?(): Promise<unknown>;
  /** What its output must contain. */
  output: object | string;
  /** The request that does the work, as `METHOD /path`. */
  target: RegExp;
  failureIn200: { reply: Reply; message: RegExp } | Exempt;
  /** The service's own way of refusing a credential, and of throttling, if it is not the plain one. */
  unauthorized?: Reply;
  throttled?: Reply & { waitMs: number | undefined };
  refreshes?: true;
  /** An API of any shape may answer with nothing. */
  mayBeEmpty?: true;
  paging: { list(): Promise<unknown[]>; target: RegExp; count: number; repeats?: false } | Exempt;
  findsNothing: { call: Call; output: unknown } | Exempt;
  /** Statements that put `trigger.text` in every sink, and a check of what the service got. */
  awkward: { body: string; check(output: unknown): unknown } | Exempt;
};

let count = 0;
export const fresh = (prefix: string) => `${prefix}${++count}`;
