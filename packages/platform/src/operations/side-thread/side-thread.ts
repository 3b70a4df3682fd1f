import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { parseJson } from "@heddle/language/values/json";
import type { Principal } from "../../access/principal.ts";
import { perPlatform, type Platform } from "../../kernel/platform.ts";
import { OperationError } from "../error.ts";
import type { Refusal, SideReply, SideRequest } from "./protocol.ts";

const HEAP_MB = 512;
const IDLE_MS = 10 * 60_000;
/** Longer than the longest rehearsal. */
const LONGEST_MS = 150_000;
const CLOSING_MS = 2000;
const MOST_FOR_A_TENANT = 8;

/** A thread with a platform of its own. It starts at first use, and ends when idle, stuck or out of memory. */
class SideThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, PromiseWithResolvers<SideReply>>();
  readonly #idle = setTimeout(() => this.#waiting.size === 0 && void this.close(), IDLE_MS).unref();
  #asked = 0;
  ended = false;

  constructor({ settings, log }: Platform) {
    this.#worker = new Worker(new URL("./operations-worker.ts", import.meta.url), {
      workerData: settings,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MB },
    })
      .on("message", (reply: SideReply) => this.#waiting.get(reply.id)?.resolve(reply))
      .on("error", (error) => log.error({ err: error }, "The thread for large workflows failed"))
      .on("exit", () => {
        this.ended = true;
        const message =
          "A large workflow took too much time or memory. Try again; if it repeats, split the workflow or try a smaller example.";
        for (const { reject } of this.#waiting.values()) reject(new OperationError("unavailable", message));
      });
  }

  async ask(request: Omit<SideRequest, "id">): Promise<SideReply> {
    const id = this.#asked++;
    const reply = Promise.withResolvers<SideReply>();
    this.#waiting.set(id, reply);
    const stuck = setTimeout(() => void this.#worker.terminate(), LONGEST_MS);
    this.#worker.postMessage({ ...request, id } satisfies SideRequest);
    try {
      return await reply.promise;
    } finally {
      clearTimeout(stuck);
      this.#waiting.delete(id);
      this.#idle.refresh();
    }
  }

  async close(): Promise<void> {
    if (this.ended) return;
    this.ended = true;
    this.#worker.postMessage("close");
    await once(this.#worker, "exit", { signal: AbortSignal.timeout(CLOSING_MS) }).catch(() => this.#worker.terminate());
  }
}

const stateOf = perPlatform((platform) => {
  const state = {
    thread: undefined as SideThread | undefined,
    lines: new Map<string, { length: number; last: Promise<unknown> }>(),
  };
  platform.onClose(() => state.thread?.close());
  return state;
});

/** Runs an operation where it holds up no run and no ordinary request. Each tenant's go one at a time. It gives JSON. */
export async function runOnSideThread(
  platform: Platform,
  principal: Principal,
  name: string,
  input: string,
): Promise<string> {
  const state = stateOf(platform);
  const line = state.lines.get(principal.tenantId) ?? { length: 0, last: Promise.resolve() };
  if (line.length >= MOST_FOR_A_TENANT) {
    const message =
      "This workspace has too many requests about large workflows under way. Send this one again in a moment.";
    throw new OperationError("rate_limited", message, { retryAfterSeconds: 2 });
  }
  function ask(): Promise<SideReply> {
    if (!state.thread || state.thread.ended) state.thread = new SideThread(platform);
    return state.thread.ask({ principal, name, input });
  }
  state.lines.set(principal.tenantId, line);
  line.length++;
  const reply = await (line.last = line.last.then(ask, ask)).finally(() => {
    if (--line.length === 0) state.lines.delete(principal.tenantId);
  });
  if ("output" in reply) return reply.output;
  if ("fault" in reply) throw new Error(reply.fault);
  const { code, message, details } = parseJson(reply.refusal) as Refusal;
  throw new OperationError(code, message, details);
}
