import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { eventually } from "../../server/test/harness.ts";

const BIN = fileURLToPath(new URL("../bin/heddle.js", import.meta.url));

/** A folder to work in, and the `heddle` command run there with none of the test run's own services. */
export function scratch() {
  const folder = mkdtempSync(path.join(os.tmpdir(), "heddle-cli-"));
  const env: NodeJS.ProcessEnv = {
    ...process.env,
    DATABASE_URL: "",
    TEMPORAL_ADDRESS: "",
    NODE_TEST_CONTEXT: undefined,
  };
  return {
    folder,
    env,
    write: (name: string, content: string | Uint8Array) => writeFileSync(path.join(folder, name), content),
    remove: () => rmSync(folder, { recursive: true, force: true }),
    heddle: (...args: string[]) =>
      new Promise<{ code: number; stdout: string; stderr: string; json }>((resolve) => {
        execFile(process.execPath, [BIN, ...args], { cwd: folder, env, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
          resolve({
            code: Number(error?.code ?? 0),
            stdout,
            stderr,
            json: args.includes("--json") && stdout && JSON.parse(stdout),
          }),
        );
      }),
    async start(data: string, port: number) {
      const child = spawn(process.execPath, [BIN, "start", "--data", data, "--port", String(port)], {
        cwd: folder,
        env,
      });
      let log = "";
      for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
      const exited = once(child, "exit");
      await eventually(() => {
        if (child.exitCode !== null) throw new Error(log);
        return log.includes(`running at http://127.0.0.1:${port}`);
      }, 200_000);
      return { end: (signal: NodeJS.Signals) => (child.kill(signal), exited) };
    },
  };
}
