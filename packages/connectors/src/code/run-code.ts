import { isJsonObject, type Json, type JsonObject } from "@heddle/language/values/json";
import type { StepContext } from "../kit/contracts.ts";
import { isDeeperThan, MAX_REPLY_DEPTH } from "../kit/reply-body.ts";
import { StepError } from "../kit/step-error.ts";
import type { Job } from "./lane.ts";
import { appsMentionedIn } from "./mentions.ts";
import { submit, withdraw } from "./pool.ts";
import { INTEGER_MARK, MAX_SOURCE_LENGTH } from "./protocol.ts";

let lastJobId = 0;

function encode(value: Json): string {
  return JSON.stringify(value, (_key, part) => (typeof part === "bigint" ? { [INTEGER_MARK]: String(part) } : part));
}

function revive(_key: string, part: Json): Json {
  const digits = isJsonObject(part) ? part[INTEGER_MARK] : undefined;
  if (typeof digits !== "string" || !/^-?\d{1,1000}$/.test(digits)) return part;
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
}

function decode(text: string): Json {
  const value = JSON.parse(text) as Json;
  if (isDeeperThan(value, MAX_REPLY_DEPTH))
    throw new StepError("refused", `The code produced a value nested more than ${MAX_REPLY_DEPTH} levels deep.`);
  return text.includes(INTEGER_MARK) ? (JSON.parse(text, revive) as Json) : value;
}

/** Runs `code.run`'s function on its input. The code of each `owner` gets a thread that no other owner's shares. */
export async function runCode(
  { run: source, input = {} }: JsonObject,
  context: Pick<StepContext, "signal" | "call" | "catalog">,
  owner = "",
): Promise<Json> {
  if (typeof source !== "string" || source.length > MAX_SOURCE_LENGTH) {
    throw new StepError(
      "refused",
      `run must be a function of at most ${MAX_SOURCE_LENGTH.toLocaleString("en")} characters.`,
    );
  }
  const mentioned = new Set(appsMentionedIn(source));
  const apps = context.catalog.apps
    .filter((app) => mentioned.has(app.name) && app.steps.length > 0)
    .map((app) => app.name);
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const job: Job = {
    id: ++lastJobId,
    owner,
    source,
    apps,
    input: encode(input),
    resolve,
    reject,
    async call(step, text) {
      const given = decode(text);
      if (!apps.includes(step.split(".")[0]!) || !isJsonObject(given))
        throw new Error(`${step} takes one object, holding its inputs.`);
      return encode(await context.call(step, given));
    },
  };
  const stop = (): void => {
    withdraw(job);
    reject(new StepError("unknown", "The code did not finish in time."));
  };
  context.signal.throwIfAborted();
  context.signal.addEventListener("abort", stop);
  submit(job);
  return decode(await promise.finally(() => context.signal.removeEventListener("abort", stop)));
}
