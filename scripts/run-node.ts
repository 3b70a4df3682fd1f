import { spawn } from "node:child_process";
import { once } from "node:events";
import { root } from "../apps/cli/src/build/checkout.ts";
import { Failure, progress } from "../apps/cli/src/failure.ts";
import type { Stack } from "../apps/cli/src/stack/stack.ts";

/** Runs Node in the checkout, on the stack if `prepare` gives one, and ends with its exit status. */
export async function runNode(
  args: string[],
  prepare: () => Promise<Stack | undefined>,
  env: NodeJS.ProcessEnv = {},
): Promise<void> {
  try {
    const stack = await prepare();
    const child = spawn(process.execPath, args, {
      cwd: root,
      stdio: "inherit",
      env: { ...process.env, ...stack?.env, ...env },
    });
    for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
    const [code] = (await once(child, "exit")) as [number | null];
    await stack?.stop();
    process.exitCode = code ?? 1;
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    progress(error.message);
    process.exitCode = 1;
  }
}
