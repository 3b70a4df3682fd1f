import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { root } from "@heddle/cli/build/checkout";
import { passRates, type Results } from "./report/results.ts";
import { describeEstimate, pairedChange } from "./report/statistics.ts";

/** Runs today's cases and scorers on the product as it was at a commit. A model drifts, so an old figure proves nothing. */
export function runBaseline(commit: string, args: string[]): Results {
  const folder = mkdtempSync(path.join(os.tmpdir(), "heddle-baseline-"));
  const out = path.join(folder, "baseline.json");
  try {
    execFileSync("git", ["worktree", "add", "--quiet", "--detach", folder, commit], {
      cwd: root,
      stdio: ["ignore", 2, 2],
    });
    cpSync(path.join(root, "evals/src"), path.join(folder, "evals/src"), { recursive: true });
    execFileSync("npm", ["run", "eval", "--", ...args, "--out", out], { cwd: folder, stdio: ["ignore", 2, 2] });
    return JSON.parse(readFileSync(out, "utf8")) as Results;
  } finally {
    rmSync(folder, { recursive: true });
    execFileSync("git", ["worktree", "prune"], { cwd: root });
  }
}

/** A change fails if it invents a value, or if its effects are worse by more than chance would explain. */
export function judgeChange(baseline: Results, candidate: Results): { passed: boolean; message: string } {
  const change = pairedChange(passRates(baseline, "rightEffects"), passRates(candidate, "rightEffects"));
  const inventing = [...passRates(candidate, "nothingInvented")].filter(([, rate]) => rate < 1).map(([id]) => id);
  const passed = change.high >= 0 && inventing.length === 0;
  const invented = inventing.length > 0 ? ` Values were invented in ${inventing.join(", ")}.` : "";
  return {
    passed,
    message: `${passed ? "Passed" : "Failed"}: right effects changed by ${describeEstimate(change)}.${invented}`,
  };
}
