import { closedToVersion } from "../connections/publisher-access.ts";
import type { Approval } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";

/** An approval's text is its publisher's, so it goes only through a connection that they may use. */
export async function connectionFor(
  platform: Platform,
  { tenantId, runId }: Approval,
  app: "email" | "slack",
): Promise<{ name: string; demo: boolean } | null> {
  const select = { tenantId: true, workflowId: true, version: true };
  const run = await platform.db.tenant(tenantId, (tx) => tx.run.findUniqueOrThrow({ where: { id: runId }, select }));
  const closed = await closedToVersion(platform, run);
  return platform.db.tenant(tenantId, (tx) =>
    tx.connection.findFirst({
      where: { app, NOT: closed },
      select: { name: true, demo: true },
      orderBy: [{ demo: "asc" }, { isDefault: "desc" }, { createdAt: "asc" }],
    }),
  );
}
