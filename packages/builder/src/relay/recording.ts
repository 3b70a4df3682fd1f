import { readFileSync, writeFileSync } from "node:fs";
import type { Reply, Responder } from "./exchange.ts";

/** The request is kept as its lines, so that a recording can be read and compared. */
type Exchange = { kind: string; request: string[]; reply: Reply };

/** What differs from run to run: paths, dates, ports, and ids that mix letters and digits. */
const VOLATILE =
  /(?<![\w:/])(?:\/[\w.-]*\w){2,}|\d{4}-\d\d-\d\d|(?<=127\.0\.0\.1:)\d+|\b(?=[\w-]*\d)(?=[\w-]*[A-Za-z])\w[\w-]{6,}\w\b/g;
const CONTEXT_LENGTH = 24;

/** Saves every exchange as it ends. */
export function recording(respond: Responder, file: string): Responder {
  const exchanges: Exchange[] = [];
  return async (request) => {
    const reply = await respond(request);
    exchanges.push({ kind: request.kind, request: request.text.split("\n"), reply });
    writeFileSync(file, `${JSON.stringify(exchanges, null, 1)}\n`);
    return reply;
  };
}

/** Each volatile value, under the fixed text that leads up to it. */
function volatileValues(text: string): Map<string, string> {
  const values = new Map<string, string>();
  let fixed = "";
  let end = 0;
  for (const match of text.matchAll(VOLATILE)) {
    fixed = `${fixed}\0${text.slice(end, match.index)}`.slice(-CONTEXT_LENGTH);
    end = match.index + match[0].length;
    if (!values.has(fixed)) values.set(fixed, match[0]);
  }
  return values;
}

/**
 * Answers each agent's requests with that agent's recorded replies, in order, so it does not matter which of two
 * agents asks first. Where the request has another id, date or path than it had, so does the reply.
 */
export function replaying(file: string): Responder & { unused(): number } {
  const left = JSON.parse(readFileSync(file, "utf8")) as Exchange[];
  const renamed = new Map<string, string>();
  const respond: Responder = ({ kind, text }) => {
    const at = left.findIndex((exchange) => exchange.kind === kind);
    if (at === -1) throw new Error(`The recording has no more replies to requests of the kind "${kind}".`);
    const { request, reply } = left.splice(at, 1)[0]!;
    const current = volatileValues(text);
    for (const [context, old] of volatileValues(request.join("\n"))) {
      const now = current.get(context);
      if (now !== undefined && !text.includes(old)) renamed.set(old, now);
    }
    const longestFirst = [...renamed].sort(([a], [b]) => b.length - a.length);
    return JSON.parse(
      longestFirst.reduce((json, [old, now]) => json.replaceAll(old, now), JSON.stringify(reply)),
    ) as Reply;
  };
  return Object.assign(respond, { unused: () => left.length });
}
