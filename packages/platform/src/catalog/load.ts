import { builtinCatalog, type Discovery, sourceApp, withDiscovery } from "@heddle/connectors";
import type { Catalog, CatalogApp } from "@heddle/language";
import { LRUCache } from "lru-cache";
import { DEFAULT_FIRST } from "../connections/find.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { ownDiscoveries } from "./own-discovery.ts";
import { loadPart, type Part, saveParts, toPart } from "./parts.ts";

/** An app's schemas are those of its default connection. */
type ConnectedApp = { name: string; connector: string; connections: string[]; discovery: string | null };

/** What a snapshot's hash stands for. */
type Manifest = { builtin: string; apps: ConnectedApp[] };

export type LoadedCatalog = { catalog: Catalog; snapshot: string };

/** Sized in steps, since a catalog keeps its parts in memory. */
const catalogs = perPlatform(() => new LRUCache<string, Catalog>({ maxSize: 200_000 }));

const ORDER = `app || '/' || name = ANY($1) DESC, ${DEFAULT_FIRST}`;

let builtinPart: Part | undefined;

function currentBuiltins(): Part {
  return (builtinPart ??= toPart(builtinCatalog()));
}

async function assemble(platform: Platform, tenantId: string, manifest: Manifest): Promise<Catalog> {
  const builtin =
    manifest.builtin === currentBuiltins().hash
      ? builtinCatalog()
      : await loadPart<Catalog>(platform, tenantId, manifest.builtin);
  const apps = new Map<string, CatalogApp>(builtin.apps.map((app) => [app.name, { ...app, connections: [] }]));
  for (const { name, connector, connections, discovery } of manifest.apps) {
    const found = discovery ? await loadPart<Discovery>(platform, tenantId, discovery) : {};
    const general = apps.get(name);
    const app = general?.connector === connector ? withDiscovery(general, found) : sourceApp(name, connector, found);
    apps.set(name, { ...app, connections });
  }
  return { apps: [...apps.values()] };
}

async function cached(
  platform: Platform,
  tenantId: string,
  snapshot: string,
  read: () => Promise<Manifest>,
): Promise<Catalog> {
  const cache = catalogs(platform);
  const key = `${tenantId}/${snapshot}`;
  const known = cache.get(key);
  if (known) return known;
  const assembled = await assemble(platform, tenantId, await read());
  const catalog = cache.get(key) ?? assembled;
  cache.set(key, catalog, { size: catalog.apps.reduce((steps, app) => steps + app.steps.length, 1) });
  return catalog;
}

/** The catalog that a published version was checked against. */
export function loadSnapshot(platform: Platform, tenantId: string, snapshot: string): Promise<Catalog> {
  return cached(platform, tenantId, snapshot, () => loadPart<Manifest>(platform, tenantId, snapshot));
}

/**
 * The tenant's catalog as it is now: the same object for as long as nothing in it changes.
 * `defaults` lists connections, as `app/name`, to stand in for their apps' own defaults.
 */
export async function loadCatalog(
  platform: Platform,
  tenantId: string,
  defaults: string[] = [],
): Promise<LoadedCatalog> {
  const discovering = ownDiscoveries(platform, tenantId);
  const { rows } = await platform.db.tenantSql(tenantId, (client) =>
    client.query<ConnectedApp>({
      name: "connected-apps",
      values: [defaults],
      text: `SELECT app AS name, min(connector) AS connector, array_agg(name ORDER BY ${ORDER}) AS connections,
               (array_agg(discovery ORDER BY ${ORDER}))[1] AS discovery
             FROM connection GROUP BY app ORDER BY app`,
    }),
  );
  const own = await discovering;
  const ownApps = own.map(({ app, part }) => ({ name: app, connector: app, connections: [], discovery: part.hash }));
  const manifest = { builtin: currentBuiltins().hash, apps: [...ownApps, ...rows] };
  const part = toPart(manifest);
  const catalog = await cached(platform, tenantId, part.hash, async () => {
    await platform.db.tenant(tenantId, (tx) =>
      saveParts(tx, tenantId, [currentBuiltins(), ...own.map((each) => each.part), part]),
    );
    return manifest;
  });
  return { catalog, snapshot: part.hash };
}
