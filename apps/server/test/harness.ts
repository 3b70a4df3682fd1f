import { setTimeout as sleep } from "node:timers/promises";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import {
  addMemberWithKey,
  createWorkspaceWithKey,
  type KeyHolder,
  OperationError,
  type OperationInput,
  type OperationName,
  type OperationOutput,
  principalForKey,
  readSettings,
  type Role,
} from "@heddle/platform";
import type { ServerRole } from "../src/app.ts";
import { startServer } from "../src/server.ts";
import { freshEnvironment } from "./database.ts";

export type Heddle = Awaited<ReturnType<typeof startHeddle>>;
export type Workspace = Awaited<ReturnType<Heddle["workspace"]>>;

type Options = { env?: Record<string, string | undefined>; roles?: ServerRole[] };

/** A whole server in this process, on a database and task queue of its own. `roles: ["web"]` starts faster. */
export async function startHeddle({ env, roles }: Options = {}) {
  const fresh = await freshEnvironment();
  let server = await startServer(readSettings({ ...fresh.env, ...env }), { roles }).catch(async (error) => {
    await fresh.remove();
    throw error;
  });
  const { url } = server;
  const fullEnv = { ...fresh.env, ...env, HEDDLE_PORT: new URL(url).port };

  async function actingAs(holder: KeyHolder) {
    const call = rpcClient(url, { authorization: `Bearer ${holder.token}` });
    return {
      ...holder,
      principal: (await principalForKey(server.platform, holder.token))!,
      call,
      publish: (source: string) => call("workflows.push", { source, publish: true }),
    };
  }

  return {
    url,
    env: fullEnv,
    get platform() {
      return server.platform;
    },
    async workspace(name = "Test workspace") {
      const owner = await createWorkspaceWithKey(server.platform, name);
      return {
        ...(await actingAs(owner)),
        async member(role: Role, details: { name?: string; email?: string; teams?: string[] } = {}) {
          return actingAs(await addMemberWithKey(server.platform, owner.tenantId, { name: role, role, ...details }));
        },
      };
    },
    /** Stops, and starts again on the same database, data folder and port. */
    async restart(changedEnv?: Options["env"]) {
      await server.stop();
      server = await startServer(readSettings({ ...fullEnv, ...changedEnv }), { roles });
    },
    async stop() {
      await server.stop();
      await fresh.remove();
    },
  };
}

/** Calls operations over HTTP. A refusal is thrown as an `OperationError`. */
export function rpcClient(url: string, headers: Record<string, string>) {
  return async <Name extends OperationName>(name: Name, input?: OperationInput<Name>) => {
    const response = await fetch(`${url}/api/rpc/${name}`, {
      method: "POST",
      headers: { "content-type": "application/json", connection: "close", ...headers },
      body: stringifyJson(input ?? {}),
    });
    const body = parseJson(await response.text());
    if (response.ok) return body as OperationOutput<Name>;
    const { code, message, details } = (body as unknown as { error: OperationError }).error;
    throw new OperationError(code, message, details);
  };
}

/** Asks again until `probe` gives something truthy. */
export async function eventually<Value>(probe: () => Value | Promise<Value>, timeoutMs = 30_000) {
  const deadline = Date.now() + timeoutMs;
  for (let pause = 10; ; pause = Math.min(pause * 1.5, 250)) {
    const value = await probe();
    if (value) return value;
    if (Date.now() > deadline) throw new Error(`Still not true after ${timeoutMs} ms: ${probe}`);
    await sleep(pause);
  }
}
