import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { type Discovery, StepError } from "../kit/index.ts";
import type { OpenApiState } from "./route.ts";

const MAX_IMPORT_MEMORY_MB = 768;
const MAX_RESULT_LENGTH = 40 * 1024 * 1024;

let queue: Promise<unknown> = Promise.resolve();

async function importInWorker(text: string, signal: AbortSignal): Promise<Discovery & { state: OpenApiState }> {
  const worker = new Worker(new URL("./import-worker.ts", import.meta.url), {
    workerData: text,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MAX_IMPORT_MEMORY_MB },
  });
  try {
    const [result] = (await once(worker, "message", { signal })) as [string];
    if (result.length > MAX_RESULT_LENGTH) throw new Error("The document describes too much. Split it.");
    return JSON.parse(result);
  } catch (error) {
    const exhausted = signal.aborted || (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY";
    throw new StepError(
      "refused",
      exhausted ? "The document takes too much time or memory to read. Split it." : (error as Error).message,
    );
  } finally {
    await worker.terminate();
  }
}

/** A large or hostile document would hold up every tenant on the main thread. One is read at a time. */
export function importOffThread(text: string, signal: AbortSignal): ReturnType<typeof importInWorker> {
  const result = queue.then(() => importInWorker(text, signal));
  queue = result.catch(() => {});
  return result;
}
