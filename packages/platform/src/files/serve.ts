import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { findFile, storageKey } from "./files.ts";
import { storageOf } from "./storage.ts";

/** Only these are shown in a browser. The rest, HTML and SVG above all, are downloads of no type. */
const HARMLESS =
  /^(image\/(png|jpeg|gif|webp|avif)|video\/(mp4|webm|quicktime)|audio\/(mpeg|mp3|mp4|ogg|wav|x-wav|flac|aac))$/;

/** One range, which is all that players ask for. Anything else gets the whole file. */
function requestedRange(header: string | null, size: number): [start: number, end: number] | undefined {
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(header ?? "") ?? [];
  if (!first && !last) return undefined;
  const start = first ? Number(first) : Math.max(0, size - Number(last));
  const end = first && last ? Math.min(size, Number(last) + 1) : size;
  return start < end ? [start, end] : undefined;
}

export async function serveFile(platform: Platform, request: Request): Promise<Response> {
  const file = await findFile(platform, request.url);
  if (!file) throw new OperationError("not_found", "This file has expired, or its address is incomplete.");
  const harmless = HARMLESS.test(file.mediaType);
  const range = requestedRange(request.headers.get("range"), file.size);
  const [start, end] = range ?? [0, file.size];
  const body = request.method === "HEAD" ? null : await storageOf(platform).get(storageKey(file), start, end);
  return new Response(body, {
    status: range ? 206 : 200,
    headers: {
      "content-type": harmless ? file.mediaType : "application/octet-stream",
      "content-disposition": `${harmless ? "inline" : "attachment"}; filename="${file.name}"`,
      "content-security-policy": "sandbox allow-same-origin; default-src 'none'; media-src 'self'; img-src 'self'",
      "x-content-type-options": "nosniff",
      "cross-origin-resource-policy": "cross-origin",
      "cache-control": "private, max-age=3600",
      "accept-ranges": "bytes",
      "content-length": String(end - start),
      ...(range && { "content-range": `bytes ${start}-${end - 1}/${file.size}` }),
    },
  });
}
