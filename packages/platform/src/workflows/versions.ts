import type { Workflow } from "@heddle/language";
import { LRUCache } from "lru-cache";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { notFound } from "../operations/error.ts";
import { readTree } from "./stored-tree.ts";

export type PublishedVersion = { workflow: Workflow; snapshot: string; publishedBy: string };

const versionCache = perPlatform(() => new LRUCache<string, PublishedVersion>({ maxSize: 16_000_000 }));

/** A version never changes, so the same object comes back while it is in use. */
export async function loadVersion(
  platform: Platform,
  tenantId: string,
  workflowId: string,
  version: number,
): Promise<PublishedVersion> {
  const cache = versionCache(platform);
  const key = `${tenantId}/${workflowId}/${version}`;
  const cached = cache.get(key);
  if (cached) return cached;

  const row = await platform.db.tenant(tenantId, (tx) =>
    tx.workflowVersion.findUnique({ where: { workflowId_version: { workflowId, version } } }),
  );
  if (!row) throw notFound("workflow version");
  const loaded = { workflow: readTree(row.tree), snapshot: row.snapshot, publishedBy: row.publishedBy };
  cache.set(key, loaded, { size: row.tree.length });
  return loaded;
}
