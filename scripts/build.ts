import { buildIfStale } from "../apps/cli/bin/load.js";
import { buildWebApp } from "../apps/cli/src/build/web-app.ts";

/** All that `heddle start` would otherwise build at its first start. */
export async function buildEverything(): Promise<void> {
  await buildIfStale("launcher");
  await buildIfStale("main");
  // Imported only now, since it needs the generated database client.
  const { workflowBundle } = await import("@heddle/temporal/bundle");
  await Promise.all([workflowBundle(), buildWebApp()]);
}

if (import.meta.main) await buildEverything();
