// Builds what the tests need, starts a throwaway Postgres and Temporal, and runs the given test files or all of them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { root } from "../apps/cli/src/build/checkout.ts";
import { buildEverything } from "./build.ts";
import { Failure, progress } from "../apps/cli/src/failure.ts";
import { findProgram } from "../apps/cli/src/programs/find.ts";
import { startStack } from "../apps/cli/src/stack/stack.ts";

const ALL_TESTS = "{apps/*,packages/*,temporal,evals,scripts}/test/**/*.test.ts";
const TIMEOUT_MS = 300_000;

async function runTests(dataDir: string, files: string[]): Promise<number> {
  for (const program of ["mailpit", "chromium"] as const) findProgram(program);
  await buildEverything();
  const stack = await startStack(dataDir, {}, ["fsync=off", "max_connections=400"]);
  const options = ["--test", "--test-reporter=spec", "--test-force-exit", `--test-timeout=${TIMEOUT_MS}`];
  const runner = spawn(
    process.execPath,
    [...options, `--test-concurrency=${os.availableParallelism() + 1}`, ...files],
    {
      cwd: root,
      stdio: "inherit",
      env: { ...process.env, ...stack.env, NODE_COMPILE_CACHE: path.join(root, "node_modules/.cache/heddle/compiled") },
    },
  );
  for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => runner.kill(signal));
  const [code] = (await once(runner, "exit")) as [number | null];
  await stack.stop();
  return code ?? 1;
}

const dataDir = mkdtempSync(path.join(os.tmpdir(), "heddle-test-"));
chmodSync(dataDir, 0o711);
try {
  const files = process.argv.slice(2);
  process.exitCode = await runTests(dataDir, files.length > 0 ? files : [ALL_TESTS]);
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  progress(error.message);
  process.exitCode = 1;
} finally {
  rmSync(dataDir, { recursive: true, force: true });
}
