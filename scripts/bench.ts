// Builds Heddle and runs one of the benchmarks in bench/, whose first lines say what it takes.
import { globSync } from "node:fs";
import path from "node:path";
import { root } from "../apps/cli/src/build/checkout.ts";
import { Failure } from "../apps/cli/src/failure.ts";
import { startScratchStack } from "../apps/cli/src/stack/scratch.ts";
import type { Stack } from "../apps/cli/src/stack/stack.ts";
import { buildEverything } from "./build.ts";
import { runNode } from "./run-node.ts";

/** The others need no server, or start their own. */
const NEED_A_STACK = ["api", "builder", "editor", "run-list", "stall"];

const [name = "", ...args] = process.argv.slice(2);

async function prepare(): Promise<Stack | undefined> {
  const names = globSync("bench/*.ts", { cwd: root }).map((file) => path.parse(file).name);
  if (!names.includes(name))
    throw new Failure(`Name a benchmark, as in \`npm run bench -- engine\`: ${names.join(", ")}.`);
  await buildEverything();
  return NEED_A_STACK.includes(name) ? startScratchStack() : undefined;
}

await runNode([`bench/${name}.ts`, ...args], prepare);
