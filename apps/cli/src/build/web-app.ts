import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync, globSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { Failure, progress } from "../failure.ts";
import { isCheckout, root } from "./checkout.ts";

const INPUTS = [
  "apps/web/*.{json,ts,mjs}",
  "{apps/web,packages/language,packages/engine}/{src,public}/**",
  "package-lock.json",
];
const BUILD = ["run", "build", "--workspace", "@heddle/web"];
const STAMP = path.join(root, "dist/web.inputs.sha1");

function fingerprint(): string {
  const files = globSync(INPUTS, { cwd: root, withFileTypes: true })
    .filter((entry) => entry.isFile() && entry.name !== "next-env.d.ts")
    .map((entry) => path.resolve(root, entry.parentPath, entry.name));
  const hash = createHash("sha1");
  for (const file of files.toSorted()) hash.update(path.relative(root, file)).update(readFileSync(file));
  return hash.digest("hex");
}

/** Builds the web app if its sources have changed. Asking Turborepo would add a second to every start. */
export async function buildWebApp(): Promise<void> {
  if (!isCheckout) return;
  const current = fingerprint();
  const isBuilt = existsSync(path.join(root, "apps/web/out/index.html")) && existsSync(STAMP);
  if (isBuilt && readFileSync(STAMP, "utf8") === current) return;

  progress("Building the web app (up to a minute, once)…");
  const env = { ...process.env, NEXT_TELEMETRY_DISABLED: "1" };
  const child = spawn("npm", BUILD, { cwd: root, env, stdio: ["ignore", "pipe", "pipe"], detached: true });
  const abandon = (): void => void process.kill(-(child.pid as number), "SIGTERM");
  process.once("exit", abandon);
  const exited = once(child, "exit").finally(() => process.off("exit", abandon));
  const [output, errors, [code]] = await Promise.all([text(child.stdout), text(child.stderr), exited]);
  if (code !== 0) throw new Failure(`${output}${errors}\nThe web app could not be built: see above.`);
  writeFileSync(STAMP, current);
}
