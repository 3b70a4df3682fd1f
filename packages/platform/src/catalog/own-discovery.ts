import { connectors } from "@heddle/connectors";
import { LRUCache } from "lru-cache";
import { withClient } from "../connections/clients.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { type Part, toPart } from "./parts.ts";

/** A change is announced at once. This only bounds how long a lost announcement can matter. */
const FRESH_MS = 30_000;

export type OwnDiscovery = { app: string; part: Part };

const discoveries = perPlatform((platform) => {
  const cache = new LRUCache<string, Promise<OwnDiscovery[]>>({ max: 2000, ttl: FRESH_MS });
  platform.events.subscribeAll(({ topic }, tenantId) => topic === "catalog" && cache.delete(tenantId));
  return cache;
});

/** The schemas of apps that live inside Heddle, such as the desk with its custom fields. */
export function ownDiscoveries(platform: Platform, tenantId: string): Promise<OwnDiscovery[]> {
  const cache = discoveries(platform);
  let found = cache.get(tenantId);
  if (found) return found;
  found = Promise.all(
    connectors
      .filter((connector) => connector.connection === "none" && connector.discover)
      .map(async ({ name: app }) => ({
        app,
        part: toPart(
          await withClient(platform, tenantId, { app }, (client, connector) =>
            connector.discover!(client, AbortSignal.timeout(FRESH_MS)),
          ),
        ),
      })),
  );
  cache.set(tenantId, found);
  found.catch(() => cache.delete(tenantId));
  return found;
}
