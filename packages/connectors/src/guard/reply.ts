import { pipeline, type Readable, type Transform } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import type { Dispatcher } from "undici";
import { toStepError } from "../kit/failures.ts";
import { StepError } from "../kit/step-error.ts";

/** Read it one way or the other, once. Both count the bytes after decompression. */
export type ReplyBody = { bytes(): Promise<Buffer>; stream(): ReadableStream<Uint8Array>; discard(): void };

const DECODERS = new Map<unknown, () => Transform>([
  ["gzip", createUnzip],
  ["x-gzip", createUnzip],
  ["deflate", createUnzip],
  ["br", createBrotliDecompress],
]);

function ignore(): void {}

export function replyBody({ body, headers }: Dispatcher.ResponseData, host: string, maxBytes: number): ReplyBody {
  function tooLarge(): StepError {
    return new StepError(
      "refused",
      `The reply from ${host} is over the limit of ${Math.round(maxBytes / 2 ** 20)} MB. Ask for less at a time.`,
    );
  }

  function decoded(): Readable {
    const decoder = DECODERS.get(headers["content-encoding"]);
    return decoder && headers["content-length"] !== "0" ? pipeline(body, decoder(), ignore) : body;
  }

  function bytes(): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      const source = decoded();
      const chunks: Buffer[] = [];
      let size = 0;
      if (source.errored) return reject(toStepError(host, source.errored));
      source.on("error", (error) => reject(toStepError(host, error)));
      source.on("end", () => resolve(chunks.length === 1 ? chunks[0]! : Buffer.concat(chunks, size)));
      source.on("data", (chunk: Buffer) => {
        size += chunk.length;
        if (size > maxBytes) source.destroy(tooLarge());
        else chunks.push(chunk);
      });
    });
  }

  function stream(): ReadableStream<Uint8Array> {
    const source = decoded().on("error", ignore);
    const chunks: AsyncIterator<Buffer> = source[Symbol.asyncIterator]();
    let size = 0;
    return new ReadableStream({
      async pull(controller) {
        try {
          const next = await chunks.next();
          if (next.done) return controller.close();
          size += next.value.length;
          if (size > maxBytes) throw tooLarge();
          controller.enqueue(next.value);
        } catch (error) {
          source.destroy();
          controller.error(toStepError(host, error));
        }
      },
      cancel: () => void source.destroy(),
    });
  }

  return { bytes, stream, discard: () => void body.dump().catch(ignore) };
}
