import type { StoredFile } from "../generated/client.ts";
import { newId } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { daysFromNow } from "../kernel/time.ts";
import { isSigned, sign } from "../secrets/seal.ts";
import { storageOf } from "./storage.ts";

export type NewFile = { name: string; mediaType: string; bytes: Uint8Array };

export function storageKey(file: Pick<StoredFile, "tenantId" | "id">): string {
  return `${file.tenantId}/${file.id}`;
}

/** The address holds no query, so it survives any escaping, and ends in the name, by which chat apps preview it. */
export async function saveFile(
  platform: Platform,
  tenantId: string,
  { bytes, ...given }: NewFile,
): Promise<{ url: string }> {
  const file = {
    id: newId("file"),
    tenantId,
    name:
      given.name
        .replace(/[^\w.-]+/g, "-")
        .replace(/^\.+/, "")
        .slice(-100) || "file",
    mediaType: /^[\w.+-]+\/[\w.+-]+/.exec(given.mediaType)?.[0].toLowerCase() ?? "application/octet-stream",
    size: bytes.length,
    expiresAt: daysFromNow(platform.settings.retentionDays),
  };
  // The row comes first, so that a crash leaves no bytes that the sweep cannot find.
  await platform.db.tenant(tenantId, (tx) => tx.storedFile.create({ data: file }));
  await storageOf(platform).put(storageKey(file), bytes);
  return { url: `${platform.settings.publicUrl}/files/${file.id}/${sign(platform, `file ${file.id}`)}/${file.name}` };
}

/** The file that a signed address names, until it expires. */
export async function findFile(platform: Platform, address: string): Promise<StoredFile | null> {
  const [, id, signature] = /^\/files\/(\w+)\/([\w-]+)\/[^/]+$/.exec(URL.parse(address)?.pathname ?? "") ?? [];
  if (!id || !signature || !isSigned(platform, `file ${id}`, signature)) return null;
  return platform.db.systemClient.storedFile.findFirst({ where: { id, expiresAt: { gt: new Date() } } });
}

export async function readFile(platform: Platform, tenantId: string, address: string): Promise<Uint8Array | undefined> {
  const file = await findFile(platform, address);
  if (file?.tenantId !== tenantId) return undefined;
  return new Response(await storageOf(platform).get(storageKey(file), 0, file.size)).bytes();
}

async function removeFiles(
  platform: Platform,
  where: { tenantId: string } | { expiresAt: { lt: Date } },
): Promise<void> {
  const { storedFile } = platform.db.systemClient;
  for (;;) {
    const files = await storedFile.findMany({ where, take: 50 });
    if (files.length === 0) return;
    await Promise.all(files.map((file) => storageOf(platform).remove(storageKey(file))));
    await storedFile.deleteMany({ where: { id: { in: files.map((file) => file.id) } } });
  }
}

export function removeExpiredFiles(platform: Platform): Promise<void> {
  return removeFiles(platform, { expiresAt: { lt: new Date() } });
}

/** Call it before deleting the workspace, whose rows are the only record of its files. */
export function removeTenantFiles(platform: Platform, tenantId: string): Promise<void> {
  return removeFiles(platform, { tenantId });
}
