import { existsSync } from "node:fs";
import path from "node:path";
import type { Settings } from "@heddle/platform";
import { Failure } from "../failure.ts";
import { settingsFrom } from "../settings.ts";
import { runningServerEnvironment } from "./data-folder.ts";

/** The settings of the server on this data folder: the one that is running, else the one that the environment names. */
export function serverSettings(dataDir: string): Settings {
  const running = runningServerEnvironment(dataDir);
  if (running) return settingsFrom(running);
  if (process.env.DATABASE_URL) return settingsFrom({ HEDDLE_DATA: dataDir });
  const advice = existsSync(dataDir) ? "start it first with `heddle start`" : "pass its folder with --data";
  throw new Failure(`No Heddle is running on ${path.resolve(dataDir)}: ${advice}.`);
}
