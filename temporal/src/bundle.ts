import { createHash, randomUUID } from "node:crypto";
import { glob, mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { bundleWorkflowCode, DefaultLogger } from "@temporalio/worker";

const require = createRequire(import.meta.url);
const SOURCES = fileURLToPath(new URL(".", import.meta.url));
const SDK = require.resolve("@temporalio/workflow/package.json");

/** Workflow code imports only this folder and the SDK, so those decide what the bundle holds. */
async function fingerprint(): Promise<string> {
  const hash = createHash("sha256").update(await readFile(SDK));
  for (const file of (await Array.fromAsync(glob("**/*.{ts,js}", { cwd: SOURCES }))).sort()) {
    hash.update(file).update(await readFile(join(SOURCES, file)));
  }
  return hash.digest("hex").slice(0, 16);
}

async function save(file: string, code: string): Promise<void> {
  const draft = `${file}.${randomUUID()}`;
  await mkdir(dirname(file), { recursive: true });
  await writeFile(draft, code);
  await rename(draft, file);
}

/** Bundling takes seconds, so the result is kept beside the installation, or else in `fallbackDir`. */
export async function workflowBundle(fallbackDir?: string): Promise<{ code: string }> {
  const name = `workflows-${await fingerprint()}.js`;
  const folders = [fileURLToPath(new URL("../../dist/", import.meta.url)), ...(fallbackDir ? [fallbackDir] : [])];
  for (const folder of folders) {
    const code = await readFile(join(folder, name), "utf8").catch(() => undefined);
    if (code) return { code };
  }
  const { code } = await bundleWorkflowCode({
    workflowsPath: fileURLToPath(new URL("./workflows.ts", import.meta.url)),
    logger: new DefaultLogger("ERROR"),
  });
  await Promise.any(folders.map((folder) => save(join(folder, name), code)));
  return { code };
}
