import { type Connector, type Discovery, type OAuthSettings, StepError } from "@heddle/connectors";
import type { JsonObject } from "@heddle/language";
import { LRUCache } from "lru-cache";
import { loadPart } from "../catalog/parts.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { unsealJson } from "../secrets/seal.ts";
import { type ConnectionHead, type ConnectionTarget, findConnection } from "./find.ts";
import { unsealConfig } from "./form.ts";
import { guardFor } from "./guard.ts";
import { openSession, type Session } from "./session.ts";
import { storedTokens } from "./tokens.ts";

/** Credentials stay in memory for this long after their last use. */
const IDLE_MS = 10 * 60_000;

type Entry = { revision: number; session: Promise<Session> };

function retire({ session }: Entry): Promise<void> {
  return session.then(
    (open) => open.retire(),
    () => {},
  );
}

const sessions = perPlatform((platform) => {
  const cache = new LRUCache<string, Entry>({
    max: 5000,
    ttl: IDLE_MS,
    updateAgeOnGet: true,
    dispose: (entry) => void retire(entry),
  });
  const sweep = setInterval(() => cache.purgeStale(), IDLE_MS / 10).unref();
  const stopListening = platform.events.subscribeAll(({ topic, type, data }) => {
    if (topic === "catalog" && type === "connection.closed") cache.delete(String(data?.id));
  });
  // Made first, so that it closes after the clients that use it.
  guardFor(platform);
  platform.onClose(async () => {
    clearInterval(sweep);
    stopListening();
    await Promise.all([...cache.values()].map(retire));
  });
  return cache;
});

async function openConnected(
  platform: Platform,
  tenantId: string,
  connector: Connector,
  { id }: ConnectionHead,
): Promise<Session> {
  const row = await platform.db.tenant(tenantId, (tx) => tx.connection.findUnique({ where: { id } }));
  if (!row) throw new StepError("refused", "That connection has been removed.");
  const { name, revision } = row;
  const oauth = row.oauth ? unsealJson<OAuthSettings>(platform, tenantId, row.oauth) : undefined;
  return openSession(platform, tenantId, {
    connector,
    config: connector.config.parse(unsealConfig(platform, row)) as JsonObject,
    tokens: oauth && storedTokens(platform, { id, tenantId, name, revision }, oauth),
    // Loaded late because a refresh uses these clients.
    changed: () => void import("../drift/refresh.ts").then(({ refreshSoon }) => refreshSoon(platform, tenantId, id)),
  });
}

export async function sessionFor(
  platform: Platform,
  tenantId: string,
  connector: Connector,
  head: ConnectionHead | undefined,
): Promise<Session> {
  const cache = sessions(platform);
  const key = head?.id ?? `${tenantId}/${connector.name}`;
  const revision = head?.revision ?? 0;
  const discovery = head?.discovery ? await loadPart<Discovery>(platform, tenantId, head.discovery) : undefined;
  let entry = cache.get(key);
  if (!entry || entry.revision < revision) {
    const session = head
      ? openConnected(platform, tenantId, connector, head)
      : openSession(platform, tenantId, {
          connector,
          config: (connector.unconnected ?? connector.config.parse({})) as JsonObject,
        });
    cache.set(key, (entry = { revision, session }));
    session.catch(() => cache.peek(key)?.session === session && cache.delete(key));
  }
  const session = await entry.session;
  session.discovery = discovery;
  return session;
}

/** Works with a connection's client. The work is done again, once, if the service rejects an OAuth token. */
export async function withClient<Result, Client = unknown>(
  platform: Platform,
  tenantId: string,
  target: ConnectionTarget,
  work: (client: Client, connector: Connector) => Promise<Result>,
): Promise<Result> {
  const { connector, head } = await findConnection(platform, tenantId, target);
  const session = await sessionFor(platform, tenantId, connector, head);
  return session.use((client) => work(client as Client, connector));
}
