import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { type Stack, startStack } from "./stack.ts";

/** A Postgres and a Temporal for tests, evals and benchmarks, in a folder that goes when they stop. */
export async function startScratchStack(postgresTuning?: string[]): Promise<Stack & { folder: string }> {
  const folder = mkdtempSync(path.join(os.tmpdir(), "heddle-scratch-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  chmodSync(folder, 0o711);
  try {
    const stack = await startStack(folder, {}, postgresTuning);
    return { folder, env: stack.env, stop: () => stack.stop().then(remove) };
  } catch (error) {
    remove();
    throw error;
  }
}
