import { type Browser, chromium } from "playwright-core";
import { findProgram } from "../../../cli/src/programs/find.ts";

const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
];

export function launchBrowser(): Promise<Browser> {
  return chromium.launch({ executablePath: findProgram("chromium"), args: QUIET });
}
