import { startScratchStack } from "@heddle/cli/stack/scratch";
import { type Platform, readSettings } from "@heddle/platform";
import { startServer } from "@heddle/server/server";

/** A throwaway Heddle with a Postgres and a Temporal of its own. The model settings come from the environment. */
export async function startScratchServer(allowHosts: string[]): Promise<{ platform: Platform; stop(): Promise<void> }> {
  const stack = await startScratchStack(["fsync=off"]);
  const own = {
    HEDDLE_DATA: stack.folder,
    HEDDLE_PORT: "0",
    HEDDLE_LOG_LEVEL: "error",
    HEDDLE_ALLOW_HOSTS: allowHosts.join(","),
  };
  const server = await startServer(readSettings({ ...process.env, ...stack.env, ...own }));
  return {
    platform: server.platform,
    async stop() {
      await server.stop();
      await stack.stop();
    },
  };
}
