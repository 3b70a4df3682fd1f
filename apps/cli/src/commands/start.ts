import { buildWebApp } from "../build/web-app.ts";
import { Failure, progress } from "../failure.ts";
import { settingsFrom } from "../settings.ts";
import { claimDataFolder } from "../stack/data-folder.ts";
import { requirePort } from "../stack/ports.ts";
import { startStack } from "../stack/stack.ts";

export type StartOptions = { data: string; host: string; port: number; role?: "web" | "worker" };

type Cleanup = () => void | Promise<void>;

/** Stops what has been started, last first, on a signal or a failed start. */
function shutdownStack(): { add(cleanup: Cleanup): void; run(): Promise<void> } {
  const cleanups: Cleanup[] = [];
  let running: Promise<void> | undefined;
  const run = (): Promise<void> =>
    (running ??= (async () => {
      for (let cleanup = cleanups.pop(); cleanup; cleanup = cleanups.pop()) {
        await Promise.try(cleanup).catch((error: Error) => progress(`While stopping: ${error.message}`));
      }
    })());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      if (!running) progress("Stopping…");
      void run().then(() => process.exit(0));
    });
  }
  return { add: (cleanup) => cleanups.push(cleanup), run };
}

function explainStartFailure(error: Error): never {
  const outside = ["DATABASE_URL", "TEMPORAL_ADDRESS"].filter((name) => process.env[name]);
  const advice = outside.length > 0 ? ` Check ${outside.join(" and ")}.` : "";
  throw new Failure(
    `Heddle could not start: ${(error.message || String(error.cause ?? error)).replace(/\.$/, "")}.${advice}`,
  );
}

export async function start(options: StartOptions): Promise<void> {
  // The model SDKs would send these to every address, a tenant's own included.
  delete process.env.OPENAI_CUSTOM_HEADERS;
  delete process.env.ANTHROPIC_CUSTOM_HEADERS;
  const shutdown = shutdownStack();
  try {
    const folder = await claimDataFolder(options.data, {
      shared: Boolean(options.role && process.env.DATABASE_URL && process.env.TEMPORAL_ADDRESS),
    });
    shutdown.add(folder.release);
    await requirePort(options.host, options.port);
    // A wrong setting is reported before anything slow begins.
    settingsFrom({ DATABASE_URL: process.env.DATABASE_URL || "postgres://own", TEMPORAL_ADDRESS: "own" });
    if (options.role !== "worker" && !process.env.HEDDLE_SKIP_BUILD) await buildWebApp();

    const startingStack = startStack(folder.path, process.env);
    shutdown.add(() =>
      startingStack.then(
        (stack) => stack.stop(),
        () => {},
      ),
    );
    const [stack, { startServer }] = await Promise.all([startingStack, import("@heddle/server/server")]);

    progress("Starting Heddle…");
    const env = {
      ...stack.env,
      HEDDLE_DATA: folder.path,
      HEDDLE_HOST: options.host,
      HEDDLE_PORT: String(options.port),
    };
    const settings = settingsFrom(env);
    folder.announce(env);
    const server = await startServer(settings, { roles: options.role ? [options.role] : undefined }).catch(
      explainStartFailure,
    );
    shutdown.add(() => server.stop());
    console.log(`Heddle is running at ${server.url}\nIts data is in ${folder.path}. Press Ctrl-C to stop.`);
  } catch (error) {
    await shutdown.run();
    throw error;
  }
}
