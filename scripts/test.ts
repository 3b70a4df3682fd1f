// Builds what the tests need, starts a throwaway Postgres and Temporal, and runs the given test files or all of them.
import os from "node:os";
import path from "node:path";
import { root } from "../apps/cli/src/build/checkout.ts";
import { findProgram } from "../apps/cli/src/programs/find.ts";
import { startScratchStack } from "../apps/cli/src/stack/scratch.ts";
import type { Stack } from "../apps/cli/src/stack/stack.ts";
import { buildEverything } from "./build.ts";
import { runNode } from "./run-node.ts";

const ALL_TESTS = "{apps/*,packages/*,temporal,evals,scripts}/test/**/*.test.ts";
const TIMEOUT_MS = 300_000;
const OPTIONS = [
  "--test",
  "--test-reporter=spec",
  "--test-force-exit",
  `--test-timeout=${TIMEOUT_MS}`,
  `--test-concurrency=${os.availableParallelism() + 1}`,
];

async function prepare(): Promise<Stack> {
  for (const program of ["mailpit", "chromium"] as const) findProgram(program);
  await buildEverything();
  return startScratchStack(["fsync=off", "max_connections=400"]);
}

const files = process.argv.slice(2);
await runNode([...OPTIONS, ...(files.length > 0 ? files : [ALL_TESTS])], prepare, {
  NODE_COMPILE_CACHE: path.join(root, "node_modules/.cache/heddle/compiled"),
});
