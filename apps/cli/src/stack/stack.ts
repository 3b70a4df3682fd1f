import { progress } from "../failure.ts";
import { startPostgres } from "./postgres.ts";
import type { Running } from "./supervise.ts";
import { startTemporal } from "./temporal.ts";

type StackEnvironment = { DATABASE_URL: string; TEMPORAL_ADDRESS: string };
export type Stack = Running & { env: StackEnvironment };

/** Postgres and Temporal: the ones that the settings name, else ones that keep their data in `dataDir`. */
export async function startStack(dataDir: string, env: NodeJS.ProcessEnv, postgresTuning?: string[]): Promise<Stack> {
  const own = [!env.DATABASE_URL && "Postgres", !env.TEMPORAL_ADDRESS && "Temporal"].filter(Boolean);
  if (own.length > 0) progress(`Starting ${own.join(" and ")}…`);
  const nothingToStop = async (): Promise<void> => {};
  const starting = [
    env.TEMPORAL_ADDRESS ? { address: env.TEMPORAL_ADDRESS, stop: nothingToStop } : startTemporal(dataDir),
    env.DATABASE_URL ? { url: env.DATABASE_URL, stop: nothingToStop } : startPostgres(dataDir, postgresTuning),
  ] as const;
  const started = await Promise.allSettled(starting);
  const stop = async (): Promise<void> => {
    await Promise.all(started.map((result) => result.status === "fulfilled" && result.value.stop()));
  };
  if (started.some((result) => result.status === "rejected")) await stop();
  const [temporal, postgres] = await Promise.all(starting);
  return { env: { DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: temporal.address }, stop };
}
