import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import path from "node:path";
import { Failure, progress } from "../failure.ts";
import { installedFolders, installers } from "./install.ts";
import { type ProgramName, programs } from "./programs.ts";
import { pathFolders } from "./search-path.ts";

function expand(folder: string): string[] {
  const [before, after] = folder.split("*") as [string, string];
  const parent = path.dirname(`${before}x`);
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .map((name) => path.join(parent, name))
    .filter((candidate) => candidate.startsWith(before))
    .toSorted((a, b) => b.localeCompare(a, "en", { numeric: true }))
    .map((candidate) => candidate + after);
}

function majorOf(file: string): number {
  return Number(/\d+/.exec(spawnSync(file, ["--version"], { encoding: "utf8" }).stdout ?? "")?.[0]);
}

function onThisMachine(name: ProgramName, major: number | undefined): string | undefined {
  const { folders, minimumMajor } = programs[name];
  const fits = (file: string): boolean => {
    if (major) return majorOf(file) === major;
    return !minimumMajor || majorOf(file) >= minimumMajor;
  };
  return [...installedFolders(name, major), ...pathFolders(), ...folders.flatMap(expand)]
    .map((folder) => path.join(folder, name))
    .find((file) => existsSync(file) && fits(file));
}

/** The path of a program: a copy on this machine, else one that is fetched into the user's cache. */
export function findProgram(name: ProgramName, major?: number): string {
  const present = onThisMachine(name, major);
  if (present) return present;
  const { title, advice } = programs[name];
  for (const installer of installers(name, major)) {
    progress(`Getting ${title} from ${installer.source} (once)…`);
    installer.install();
    const installed = onThisMachine(name, major);
    if (installed) return installed;
  }
  const wanted = major ? `${title} ${major}, the version that this data needs,` : title;
  throw new Failure(`${wanted} is not on this machine and could not be fetched: ${advice}.`);
}
