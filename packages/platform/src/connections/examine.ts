import { type Connector, toStepError } from "@heddle/connectors";
import type { Json } from "@heddle/language";
import { type Part, saveDiscovery, toPart } from "../catalog/parts.ts";
import type { Transaction } from "../database/database.ts";
import type { Platform } from "../kernel/platform.ts";
import { storable } from "../kernel/text.ts";
import { scrub, scrubMessage } from "../secrets/scrub.ts";
import { sessionFor } from "./clients.ts";
import { findConnection } from "./find.ts";
import type { Session } from "./session.ts";

const DISCOVERY_TIMEOUT_MS = 60_000;
const TEST_TIMEOUT_MS = 20_000;
const HOUR_MS = 60 * 60_000;

/** `detail` is what the test reached, or what failed. Without a test, success has none. */
export type Findings = { ok: boolean; detail?: string; discovery?: Part };

/** Reads the service's schemas, if it has any, and then makes its test call. */
export async function examine(session: Session, { test }: { test: boolean }): Promise<Findings> {
  const { connector } = session;
  let discovery: Part | undefined;
  try {
    if (connector.discover) {
      const found = await session.use((client) =>
        connector.discover!(client, AbortSignal.timeout(DISCOVERY_TIMEOUT_MS)),
      );
      // A password can be a field's name too, and hiding that would break the step.
      const unmistakable = session.secrets.filter((secret) => secret.length >= 16);
      discovery = toPart(scrub(found as Json, unmistakable) as object);
      session.discovery = found;
    }
    if (!test || !connector.test) return { ok: true, discovery };
    const reached = await session.use((client) => connector.test!(client, AbortSignal.timeout(TEST_TIMEOUT_MS)));
    return { ok: true, discovery, detail: scrubMessage(reached, session.secrets) };
  } catch (error) {
    return { ok: false, discovery, detail: toStepError(connector.title, error).message };
  }
}

/** Spread a little, so that connections made together are not refreshed together for ever. */
function nextRefresh(connector: Connector): Date | null {
  if (!connector.discover && !connector.lookups?.length) return null;
  return new Date(Date.now() + (connector.refreshMs ?? HOUR_MS) * (0.9 + Math.random() / 10));
}

type FindingColumns = {
  status: string;
  detail: string | null;
  discovery?: string;
  checkedAt: Date;
  refreshAt: Date | null;
};

/** Saves the discovery, and gives the connection's columns for it. */
export async function findingColumns(
  tx: Transaction,
  tenantId: string,
  connector: Connector,
  { ok, detail, discovery }: Findings,
): Promise<FindingColumns> {
  if (discovery) await saveDiscovery(tx, tenantId, discovery);
  return {
    status: ok ? "ready" : "failing",
    detail: detail === undefined ? null : storable(detail),
    discovery: discovery?.hash,
    checkedAt: new Date(),
    refreshAt: nextRefresh(connector),
  };
}

/** Examines a saved connection and records the result. A failure leaves the last good schemas in place. */
export async function reexamine(
  platform: Platform,
  tenantId: string,
  id: string,
  options: { test: boolean },
): Promise<Findings & { changed: boolean }> {
  const { connector, head } = await findConnection(platform, tenantId, { connectionId: id });
  const findings = await examine(await sessionFor(platform, tenantId, connector, head), options);
  const learnt = options.test || connector.discover !== undefined;
  await platform.db.tenant(tenantId, async (tx) => {
    const columns = await findingColumns(tx, tenantId, connector, findings);
    const where = { id, revision: head!.revision };
    const row = await tx.connection.findFirst({ where, select: { status: true } });
    const statusStands =
      !learnt || (findings.ok ? !options.test && row?.status === "ready" : row?.status === "needs-sign-in");
    await tx.connection.updateMany({
      where,
      data: statusStands ? { discovery: columns.discovery, refreshAt: columns.refreshAt } : columns,
    });
  });
  return { ...findings, changed: findings.discovery !== undefined && findings.discovery.hash !== head!.discovery };
}
