// For Braintrust's playground: `npx braintrust eval evals/src/remote.eval.ts --dev`.
import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { promisify } from "node:util";
import { Eval } from "braintrust";
import { cases } from "./cases/index.ts";
import { defineSuite, PROJECT } from "./definition.ts";
import type { Results, Trial } from "./report/results.ts";

/** Braintrust bundles this file, which a server with native parts would not survive, so each trial is a process. */
async function runInProcess(id: string): Promise<Trial> {
  const folder = await mkdtemp(path.join(os.tmpdir(), "heddle-eval-"));
  const out = path.join(folder, "results.json");
  const extra = process.env.HEDDLE_EVAL_OPTIONS?.split(" ") ?? [];
  try {
    await promisify(execFile)("npm", ["run", "eval", "--", "--only", id, "--out", out, ...extra], {
      env: { ...process.env, BRAINTRUST_API_KEY: "" },
    });
    return (JSON.parse(await readFile(out, "utf8")) as Results).trials[0] as Trial;
  } finally {
    await rm(folder, { recursive: true });
  }
}

void Eval(
  PROJECT,
  defineSuite({ cases: cases.filter(({ split }) => split === "tuning"), trials: 1, concurrency: 2 }, runInProcess),
);
