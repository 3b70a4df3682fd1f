import { hash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { brotliCompress, constants, gzip } from "node:zlib";
import type { Settings } from "@heddle/platform";
import { getMimeType } from "hono/utils/mime";
import { pageHeaders } from "./headers.ts";

export type Encoding = "br" | "gzip" | "identity";

export type Asset = {
  headers: Record<string, string>;
  compressible: boolean;
  body(encoding: Encoding): Promise<Buffer>;
};

const ENCODERS: Record<Encoding, (bytes: Buffer) => Promise<Buffer>> = {
  // The highest quality would keep the first visitor waiting for seconds.
  br: (bytes) => promisify(brotliCompress)(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } }),
  gzip: promisify(gzip),
  identity: async (bytes) => bytes,
};

/** Finds the built web app's files. Each is read and compressed once, and again only after a rebuild. */
export function assetFinder(root: string, settings: Settings): (path: string) => Promise<Asset | undefined> {
  const loaded = new Map<string, { modified: number; asset: Promise<Asset> }>();
  return async (path) => {
    if (/\.\.[\\/]|\0/.test(path)) return undefined;
    const file = join(root, path);
    const info = await stat(file).catch(() => undefined);
    if (!info?.isFile()) return undefined;
    if (loaded.get(file)?.modified !== info.mtimeMs) {
      loaded.set(file, { modified: info.mtimeMs, asset: loadAsset(file, path, settings) });
    }
    return loaded.get(file)?.asset;
  };
}

async function loadAsset(file: string, path: string, settings: Settings): Promise<Asset> {
  const bytes = await readFile(file);
  const type = getMimeType(file) ?? "application/octet-stream";
  const bodies: Partial<Record<Encoding, Promise<Buffer>>> = {};
  return {
    compressible: bytes.length > 512 && /text|javascript|json|svg/.test(type),
    body: (encoding) => (bodies[encoding] ??= ENCODERS[encoding](bytes)),
    headers: {
      "content-type": type,
      "cache-control": path.startsWith("/_next/static/") ? "public, max-age=31536000, immutable" : "no-cache",
      etag: `W/"${hash("sha1", bytes, "base64url")}"`,
      vary: "accept-encoding",
      "x-content-type-options": "nosniff",
      ...(file.endsWith(".html") && pageHeaders(bytes.toString(), settings)),
    },
  };
}
