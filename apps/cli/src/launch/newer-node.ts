import { spawn } from "node:child_process";
import os from "node:os";
import path from "node:path";
import { Failure, progress } from "../failure.ts";
import { findProgram } from "../programs/find.ts";
import { NODE_MAJOR } from "../programs/programs.ts";

export const nodeIsNewEnough = Number.parseInt(process.versions.node) >= NODE_MAJOR;

/** Runs a script under a Node that is new enough, and ends as it does. */
export function runUnderNewerNode(script: string, args: string[]): void {
  let node: string;
  try {
    node = nodeIsNewEnough ? process.execPath : findProgram("node");
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    progress(error.message);
    process.exit(error.exitCode);
  }
  const child = spawn(node, [script, ...args], {
    // The channel closes if this process is killed, which tells the child to go too.
    stdio: ["inherit", "inherit", "inherit", "ipc"],
    env: { ...process.env, PATH: `${path.dirname(node)}${path.delimiter}${process.env.PATH}` },
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
  child.on("exit", (code, signal) => process.exit(code ?? 128 + os.constants.signals[signal ?? "SIGKILL"]));
}

/** Makes `kill -9` of the launcher mean the same for the process that it launched. */
export function dieWithLauncher(): void {
  if (!process.channel) return;
  process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));
  process.channel.unref();
}
