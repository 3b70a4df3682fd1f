// Real Heddle processes, on a Postgres and a Temporal of their own, in a folder that is removed afterwards.
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, openSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import pg from "pg";
import { freePort } from "../../apps/cli/src/stack/ports.ts";
import { startStack } from "../../apps/cli/src/stack/stack.ts";

const BIN = fileURLToPath(new URL("../../apps/cli/bin/heddle.js", import.meta.url));

export async function until<Value>(
  probe: () => Promise<Value> | Value,
  what: string,
  patienceMs = 600_000,
  pauseMs = 100,
) {
  for (const deadline = Date.now() + patienceMs; Date.now() < deadline; await sleep(pauseMs)) {
    const value = await Promise.try(probe).catch(() => undefined);
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export function withDescendants(pid: number): number[] {
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").split(" ").filter(Boolean);
  return [pid, ...children.map(Number)];
}

class HeddleProcess {
  readonly url: string;
  readonly data: string;
  readonly #args: string[];
  readonly #env: NodeJS.ProcessEnv;
  #child!: ChildProcess;

  constructor(data: string, port: number, role: string | undefined, env: NodeJS.ProcessEnv) {
    this.url = `http://127.0.0.1:${port}`;
    this.data = data;
    this.#args = [BIN, "start", "--data", data, "--port", String(port), ...(role ? ["--role", role] : [])];
    this.#env = env;
  }

  get pid(): number {
    return this.#child.pid!;
  }

  async start(): Promise<void> {
    const log = openSync(`${this.data}.log`, "a");
    this.#child = spawn(process.execPath, this.#args, { env: this.#env, stdio: ["ignore", log, log] });
    await this.healthy();
  }

  async healthy(): Promise<void> {
    await until(async () => (await fetch(`${this.url}/healthz`)).ok, `${this.data} to be healthy`, 90_000, 50);
  }

  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<void> {
    if (this.#child.kill(signal)) await once(this.#child, "exit");
  }
}

/** One process for each role. `undefined` is both roles. The first one takes the requests. */
export async function startCluster(roles: ("web" | "worker" | undefined)[], settings: NodeJS.ProcessEnv) {
  const folder = mkdtempSync(join(tmpdir(), "heddle-bench-"));
  chmodSync(folder, 0o755);
  const stack = await startStack(folder, {});
  const env = { ...process.env, ...stack.env, HEDDLE_SKIP_BUILD: "1", ...settings };
  const processes: HeddleProcess[] = [];
  process.once("exit", () => processes.forEach((one) => void one.stop("SIGKILL")));
  for (const [at, role] of roles.entries()) {
    processes.push(new HeddleProcess(join(folder, `${role ?? "heddle"}-${at}`), await freePort(), role, env));
    await processes[at]!.start();
  }
  const web = processes[0]!;
  const db = new pg.Pool({ connectionString: stack.env.DATABASE_URL, max: 2 }).on("error", () => {});
  db.on("connect", (client) => client.on("error", () => {}));

  return {
    folder,
    web,
    processes,
    db,
    pidOf: (service: "postgres" | "temporal") => Number(readFileSync(join(folder, `${service}.pid`), "utf8")),
    count: async (where: string) => Number((await db.query(`SELECT count(*) FROM run WHERE ${where}`)).rows[0].count),

    async workspace(name: string) {
      const admin = [BIN, "admin", "workspace", name, "--data", web.data, "--json"];
      const { token } = JSON.parse((await promisify(execFile)(process.execPath, admin, { env })).stdout);
      async function call<Output>(operation: string, input: object): Promise<Output> {
        const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
        const reply = await fetch(`${web.url}/api/rpc/${operation}`, {
          method: "POST",
          headers,
          body: JSON.stringify(input),
        });
        if (!reply.ok) throw new Error(`${operation}: ${await reply.text()}`);
        return (await reply.json()) as Output;
      }
      let published = 0;
      const publish = (body: string) =>
        call<{ id: string; webhookUrl: string }>("workflows.push", {
          publish: true,
          source: `import { workflow, triggers, each, parallel, http, wait } from "./heddle.sdk";
            export default workflow({ name: "Bench ${++published}", trigger: triggers.webhook({}), async run(trigger) {\n${body}\n} });`,
        });
      return { call, publish };
    },

    /** With `keep`, the logs stay. */
    async stop(keep = false) {
      await Promise.all([db.end(), ...processes.map((one) => one.stop())]);
      await stack.stop();
      if (keep) console.log(`The logs are in ${folder}.`);
      else rmSync(folder, { recursive: true, force: true });
    },
  };
}
