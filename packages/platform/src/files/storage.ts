import { openAsBlob } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { AwsClient } from "aws4fetch";
import { perPlatform } from "../kernel/platform.ts";
import type { Settings } from "../settings/settings.ts";

/** Keys are made of Heddle's own ids, never of a user's text. `end` is exclusive. */
export type Storage = {
  put(key: string, bytes: Uint8Array): Promise<void>;
  get(key: string, start: number, end: number): Promise<ReadableStream<Uint8Array>>;
  remove(key: string): Promise<void>;
};

const S3_TIMEOUT_MS = 5 * 60_000;

function folderStorage(folder: string): Storage {
  return {
    async put(key, bytes) {
      await mkdir(dirname(join(folder, key)), { recursive: true, mode: 0o700 });
      await writeFile(join(folder, key), bytes, { mode: 0o600, flush: true });
    },
    get: async (key, start, end) => (await openAsBlob(join(folder, key))).slice(start, end).stream(),
    remove: (key) => rm(join(folder, key), { force: true }),
  };
}

function s3Storage(bucketUrl: string, { s3AccessKeyId = "", s3SecretAccessKey = "", s3Region }: Settings): Storage {
  const client = new AwsClient({
    accessKeyId: s3AccessKeyId,
    secretAccessKey: s3SecretAccessKey,
    region: s3Region,
    service: "s3",
    retries: 2,
  });

  async function send(method: string, key: string, init?: RequestInit): Promise<Response> {
    const signal = AbortSignal.timeout(S3_TIMEOUT_MS);
    const response = await client.fetch(`${bucketUrl.replace(/\/+$/, "")}/${key}`, { ...init, method, signal });
    if (!response.ok)
      throw new Error(`File storage answered ${response.status}. The operator should check the HEDDLE_S3 settings.`);
    return response;
  }

  return {
    put: async (key, bytes) => void (await (await send("PUT", key, { body: bytes as Uint8Array<ArrayBuffer> })).text()),
    get: async (key, start, end) =>
      (await send("GET", key, end > 0 ? { headers: { range: `bytes=${start}-${end - 1}` } } : {})).body!,
    remove: async (key) => void (await (await send("DELETE", key)).text()),
  };
}

export const storageOf = perPlatform(({ settings }) =>
  settings.s3Url ? s3Storage(settings.s3Url, settings) : folderStorage(join(settings.dataDir, "files")),
);
