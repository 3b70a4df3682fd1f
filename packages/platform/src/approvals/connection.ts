import type { Approval } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";

/** An approval's text is its publisher's, so it goes only through a connection that they may use. */
export function connectionFor(
  platform: Platform,
  { tenantId, runId }: Approval,
  app: "email" | "slack",
): Promise<{ name: string; demo: boolean } | null> {
  return platform.db.tenant(tenantId, async (tx) => {
    const run = await tx.run.findUniqueOrThrow({ where: { id: runId }, select: { workflowId: true, version: true } });
    const { publishedBy } = await tx.workflowVersion.findUniqueOrThrow({
      where: { workflowId_version: run },
      select: { publishedBy: true },
    });
    const isAdmin = (await tx.member.count({ where: { userId: publishedBy, role: { in: ["admin", "owner"] } } })) > 0;
    return tx.connection.findFirst({
      where: { app, OR: isAdmin ? undefined : [{ restricted: false }, { usableBy: { has: publishedBy } }] },
      select: { name: true, demo: true },
      orderBy: [{ demo: "asc" }, { isDefault: "desc" }, { createdAt: "asc" }],
    });
  });
}
