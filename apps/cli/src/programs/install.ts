import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { unpackChromium } from "./debian-chromium.ts";
import { type ProgramName, programs } from "./programs.ts";
import { isOnPath } from "./search-path.ts";

type Installer = { source: string; install(): void };

const cache = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache"), "heddle");

const ownPrefix = (name: ProgramName, major?: number): string => path.join(cache, major ? `${name}-${major}` : name);
const npmPrefix = (name: ProgramName): string => path.join(cache, `${name}-npm`);

export function installedFolders(name: ProgramName, major?: number): string[] {
  return [
    path.join(ownPrefix(name, major), "bin"),
    path.join(ownPrefix(name), "bin"),
    path.join(npmPrefix(name), "node_modules", programs[name].npm?.bin ?? ".bin"),
  ];
}

// Whether an install worked is judged by finding the program afterwards.
function run(command: string, args: string[], cwd: string): void {
  mkdirSync(cwd, { recursive: true });
  spawnSync(command, args, { cwd, stdio: "ignore" });
}

function installFromNpm(name: ProgramName, spec: string): void {
  const prefix = npmPrefix(name);
  mkdirSync(prefix, { recursive: true });
  writeFileSync(path.join(prefix, "package.json"), "{}");
  run("npm", ["install", "--prefix", prefix, spec], prefix);
}

const DOWNLOAD_TEMPORAL = `
  const { TestWorkflowEnvironment } = require("@temporalio/testing");
  TestWorkflowEnvironment.createLocal({ server: { executable: { type: "cached-download", downloadDir: "." } } })
    .then((environment) => environment.teardown());`;

function installTemporalThroughSdk(): void {
  const prefix = npmPrefix("temporal");
  installFromNpm("temporal", "@temporalio/testing@1");
  run(process.execPath, ["--eval", DOWNLOAD_TEMPORAL], prefix);
  const download = readdirSync(prefix).find((file) => file.startsWith("temporal"));
  if (download) symlinkSync(path.join(prefix, download), path.join(prefix, "node_modules/.bin/temporal"));
}

/** The ways to get a program, most trusted first. */
export function installers(name: ProgramName, major?: number): Installer[] {
  const { condaPackage, npm } = programs[name];
  const conda = ["micromamba", "mamba", "conda"].find(isOnPath);
  const ways: Installer[] = [];
  if (conda && condaPackage) {
    const spec = major ? `${condaPackage}=${major}` : condaPackage;
    const args = ["create", "-y", "-q", "-p", ownPrefix(name, major), "--override-channels", "-c", "conda-forge", spec];
    ways.push({ source: "conda-forge", install: () => run(conda, args, cache) });
  }
  if (npm) ways.push({ source: "npm", install: () => installFromNpm(name, npm.package) });
  if (name === "chromium" && isOnPath("apt-get")) {
    ways.push({ source: "Debian", install: () => unpackChromium(ownPrefix(name)) });
  }
  if (name === "temporal") ways.push({ source: "its SDK's download", install: installTemporalThroughSdk });
  return ways;
}
