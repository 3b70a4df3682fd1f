import { spawnSync } from "node:child_process";

export type Runner = { user?: { uid: number; gid: number }; prefix: string[] };

export const NOBODY = 65534;

export const isRoot = process.getuid?.() === 0;

/** How to run a program that refuses to be root, given the paths that it must reach. */
export function unprivileged(paths: string[]): Runner {
  if (!isRoot) return { prefix: [] };
  const user = { uid: NOBODY, gid: NOBODY };
  const reachable = paths.every((file) => spawnSync("test", ["-r", file], { ...user, cwd: "/" }).status === 0);
  if (reachable) return { user, prefix: [] };
  // Under a root-only folder, the program keeps the one right that lets it pass through.
  const passThrough = ["--inh-caps=+dac_override", "--ambient-caps=+dac_override", "--securebits=+no_setuid_fixup"];
  return { prefix: ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups", ...passThrough] };
}
