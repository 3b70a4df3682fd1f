import { hash } from "node:crypto";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import { LRUCache } from "lru-cache";
import type { Transaction } from "../database/database.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { notFound } from "../operations/error.ts";

export type Part = { hash: string; body: string };

const parsedParts = perPlatform(() => new LRUCache<string, object>({ maxSize: 96_000_000 }));

export function toPart(value: object): Part {
  const body = stringifyJson(value);
  return { hash: hash("sha256", body).slice(0, 32), body };
}

export async function saveParts(tx: Transaction, tenantId: string, parts: Part[]): Promise<void> {
  const where = { hash: { in: parts.map((part) => part.hash) } };
  const saved = new Set((await tx.catalogPart.findMany({ where, select: { hash: true } })).map((row) => row.hash));
  const data = parts.filter((part) => !saved.has(part.hash)).map((part) => ({ tenantId, ...part }));
  if (data.length > 0) await tx.catalogPart.createMany({ data, skipDuplicates: true });
}

export async function saveDiscovery(tx: Transaction, tenantId: string, part: Part): Promise<void> {
  const data = { inUseAt: new Date() };
  const { count } = await tx.catalogPart.updateMany({ where: { hash: part.hash }, data });
  if (count === 0) await tx.catalogPart.createMany({ data: { tenantId, ...part, ...data }, skipDuplicates: true });
}

/** Removes discoveries that no connection or version needs. The day's grace covers a publication that is under way. */
export async function removeUnusedDiscoveries({ db }: Platform): Promise<void> {
  await db.systemPool.query(
    `UPDATE catalog_part part SET in_use_at = now() FROM connection
     WHERE connection.tenant_id = part.tenant_id AND connection.discovery = part.hash`,
  );
  await db.systemPool.query(
    `DELETE FROM catalog_part part WHERE in_use_at < now() - interval '1 day' AND NOT EXISTS (
       SELECT FROM workflow_version version
       JOIN catalog_part manifest ON manifest.tenant_id = version.tenant_id AND manifest.hash = version.snapshot
       WHERE version.tenant_id = part.tenant_id AND strpos(manifest.body, part.hash) > 0)`,
  );
}

/** A part never changes, so the same object comes back while it is in use. */
export async function loadPart<Value extends object>(
  platform: Platform,
  tenantId: string,
  partHash: string,
): Promise<Value> {
  const cache = parsedParts(platform);
  const key = `${tenantId}/${partHash}`;
  const cached = cache.get(key);
  if (cached) return cached as Value;
  const row = await platform.db.tenant(tenantId, (tx) => tx.catalogPart.findFirst({ where: { hash: partHash } }));
  if (!row) throw notFound("catalog snapshot");
  const value = cache.get(key) ?? (parseJson(row.body) as object);
  cache.set(key, value, { size: row.body.length });
  return value as Value;
}
