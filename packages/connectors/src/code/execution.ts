import { LRUCache } from "lru-cache";
import type { QuickJSHandle } from "quickjs-emscripten-core";
import { transform } from "sucrase";
import { NAMES_A_BORROWED } from "./borrowed.ts";
import { CPU_LIMIT_MS, MAX_CALLS, MAX_VALUE_LENGTH, TOO_HUNGRY, TOO_SLOW, type ToWorker } from "./protocol.ts";
import { isNearlyFull, lendBuiltIns, type Sandbox } from "./sandbox.ts";

const MAX_MESSAGE_LENGTH = 2000;
const JOBS_BETWEEN_CHECKS = 100;
const UNAWAITED = "A call that the code did not await has failed. Use for…of or Promise.all instead of forEach.";

const scripts = new LRUCache<string, string>({ maxSize: 2_000_000, sizeCalculation: (script) => script.length });

export type Ending = { ok: boolean; text: string };

function toScript(source: string): string {
  let script = scripts.get(source);
  if (!script)
    scripts.set(
      source,
      (script = transform(`(${source}\n)`, { transforms: ["typescript"], disableESTransforms: true }).code),
    );
  return script;
}

/** One run of the user's code: a slice at its start, and another for each reply to a call that it made. */
export class Execution {
  readonly sandbox: Sandbox;
  ending: Ending | undefined;
  budgetMs = CPU_LIMIT_MS;
  #deadline = Infinity;
  #calls = 0;
  #replies = 0;
  /** What the function returned. The run ends once the calls that it did not await have ended too. */
  #result: Ending | undefined;
  #sawFailure = false;

  constructor(sandbox: Sandbox, onCall: (call: number, step: string, input: string) => void) {
    this.sandbox = sandbox;
    sandbox.shouldStop = () => this.#mustStop();
    sandbox.onSend = (id, name, text) => {
      if (this.ending) return;
      if (id < 0 && name !== "done") this.#fail(text);
      else if (text.length > MAX_VALUE_LENGTH)
        this.#fail(`The code produced a value of more than ${MAX_VALUE_LENGTH / 2 ** 20} MB.`);
      else if (id < 0) this.#result = { ok: true, text };
      else if (++this.#calls > MAX_CALLS)
        this.#fail(`Code can make ${MAX_CALLS} calls at most. Use a loop in the workflow.`);
      else onCall(id, name, text);
    };
  }

  start({ source, input, apps }: Extract<ToWorker, { kind: "start" }>): void {
    const { context } = this.sandbox;
    this.#slice(() => {
      if (NAMES_A_BORROWED.test(source)) lendBuiltIns(this.sandbox);
      const run = context.unwrapResult(context.evalCode(toScript(source), "code.ts", { type: "global", strict: true }));
      if (context.typeof(run) !== "function")
        throw new Error("run must be a function, as in: async (input) => input.n + 1");
      return [context.newNumber(-1), context.newString(apps.join(",")), context.newString(input), run];
    });
  }

  reply({ call, ok, text }: Extract<ToWorker, { kind: "reply" }>): void {
    const { context } = this.sandbox;
    this.#replies++;
    // Code that caught the first failure of a Promise.all knows that others may follow.
    if (!ok && this.#result && !this.#sawFailure) return this.#fail(`${UNAWAITED} It said: ${text}`);
    this.#sawFailure ||= !ok;
    this.#slice(() => [context.newNumber(call), context.newNumber(Number(ok)), context.newString(text)]);
  }

  #slice(prepare: () => QuickJSHandle[]): void {
    const { context, enter } = this.sandbox;
    this.#deadline = performance.now() + this.budgetMs;
    try {
      const values = prepare();
      context.unwrapResult(context.callFunction(enter, context.undefined, values)).dispose();
      for (const value of values) value.dispose();
      while (!this.#mustStop() && context.runtime.hasPendingJob())
        context.runtime.executePendingJobs(JOBS_BETWEEN_CHECKS).unwrap();
    } catch (error) {
      this.#fail(
        error instanceof SyntaxError
          ? `The code is not valid TypeScript: ${error.message}`
          : String((error as Error).message),
      );
    }
    this.budgetMs = this.#deadline - performance.now();
    if (this.#replies < this.#calls) return;
    if (this.#result) this.ending ??= this.#result;
    else this.#fail("The code waits for a promise that nothing will settle.");
  }

  #mustStop(): boolean {
    if (performance.now() > this.#deadline) this.ending ??= { ok: false, text: TOO_SLOW };
    return this.ending?.ok === false || (this.ending !== undefined && performance.now() > this.#deadline);
  }

  #fail(message: string): void {
    // With no memory left, QuickJS cannot even make the error, and throws null.
    const starved =
      /out of memory|string too long/.test(message) ||
      (isNearlyFull(this.sandbox.machine) && /^(null|)$|promise that nothing|out of bounds/.test(message));
    this.ending ??= { ok: false, text: starved ? TOO_HUNGRY : message.slice(0, MAX_MESSAGE_LENGTH) };
  }
}
