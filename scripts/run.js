// Runs a script in a checkout that may have nothing installed, under a Node that is new enough.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { load } from "../apps/cli/bin/load.js";

const root = new URL("../", import.meta.url);
const lockfile = new URL("package-lock.json", root);
const installed = new URL("node_modules/.package-lock.json", root);

if (!existsSync(installed) || statSync(installed).mtimeMs + 5000 < statSync(lockfile).mtimeMs) {
  console.error("Installing packages…");
  const command = existsSync(installed) ? "install" : "ci";
  const { status } = spawnSync("npm", [command, "--include=dev", "--loglevel=error"], {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) {
    console.error(`The packages could not be installed: mend what npm reports above, and try again.`);
    process.exit(1);
  }
}

const [script, ...args] = process.argv.slice(2);
(await load("launcher")).runUnderNewerNode(fileURLToPath(new URL(script, root)), args);
