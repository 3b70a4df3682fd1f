import { type Json, parseJson } from "@heddle/language/values/json";
import { OperationError } from "@heddle/platform";
import type { HttpBindings } from "@hono/node-server";
import type { HttpContext } from "./context.ts";

const MAX_BODY_BYTES = 2 * 1024 * 1024;
/** Deep enough for the tree of the most deeply nested workflow. */
const MAX_JSON_DEPTH = 1000;

/** Large bodies share one allowance until they are answered, so that many at once cannot exhaust memory. */
const MAX_HELD_BYTES = 128 * 1024 * 1024;
const UNCOUNTED_BYTES = 64 * 1024;
let heldBytes = 0;

/** The request's bytes. It stops reading as soon as they pass the limit. */
export async function readBody(c: HttpContext, maxBytes = MAX_BODY_BYTES): Promise<Buffer> {
  const { incoming } = c.env;
  if ((incoming.headers["content-encoding"] ?? "identity") !== "identity") {
    throw new OperationError("unsupported_media_type", "Compressed requests are not accepted. Send the body as it is.");
  }
  if (Number(incoming.headers["content-length"]) > maxBytes) throw tooLarge(maxBytes);
  return collect(c.env, maxBytes);
}

/** Undefined when the body is empty. */
export async function readJson(c: HttpContext, maxBytes = MAX_BODY_BYTES): Promise<Json | undefined> {
  return decodeJson(await readBody(c, maxBytes));
}

export function decodeJson(bytes: Uint8Array, maxDepth = MAX_JSON_DEPTH): Json | undefined {
  if (bytes.length === 0) return undefined;
  if (nestsDeeperThan(bytes, maxDepth)) {
    throw new OperationError("too_large", `The JSON nests more than ${maxDepth} levels deep. Flatten it.`);
  }
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new OperationError("invalid_input", "The body is not UTF-8. Save or send it as UTF-8.");
  }
  try {
    return parseJson(text);
  } catch (error) {
    throw new OperationError("invalid_input", `The body is not valid JSON: ${(error as Error).message}.`);
  }
}

function collect({ incoming, outgoing }: HttpBindings, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const cutShort = (): void => reject(new OperationError("invalid_input", "The request ended early. Send it again."));
    if (incoming.destroyed) return cutShort();
    const chunks: Buffer[] = [];
    let size = 0;
    let counted = 0;
    const onData = (chunk: Buffer): void => {
      size += chunk.length;
      if (size > UNCOUNTED_BYTES) {
        counted += chunk.length;
        heldBytes += chunk.length;
      }
      const crowded = counted > 0 && heldBytes > MAX_HELD_BYTES;
      if (size <= maxBytes && !crowded) return void chunks.push(chunk);
      incoming.off("data", onData).pause();
      reject(size > maxBytes ? tooLarge(maxBytes) : tooBusy());
    };
    outgoing.once("close", () => {
      incoming.off("data", onData);
      heldBytes -= counted;
    });
    incoming.on("data", onData).on("error", cutShort);
    incoming.on("end", () => resolve(Buffer.concat(chunks, size)));
  });
}

function tooBusy(): OperationError {
  const message = "The server is handling too many large requests. Send this one again in a moment.";
  return new OperationError("rate_limited", message, { retryAfterSeconds: 1 });
}

function tooLarge(maxBytes: number): OperationError {
  const limit = maxBytes >= 2 ** 20 ? `${Math.round(maxBytes / 2 ** 20)} MB` : `${Math.round(maxBytes / 1024)} kB`;
  return new OperationError("too_large", `The request is larger than ${limit}. Send less.`);
}

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\[]{}');

/** Measured on the bytes, because parsers and validators recurse. */
function nestsDeeperThan(bytes: Uint8Array, limit: number): boolean {
  let depth = 0;
  let inString = false;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) inString = !inString;
    else if (inString) at += byte === BACKSLASH ? 1 : 0;
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if ((byte === OPEN_LIST || byte === OPEN_OBJECT) && ++depth > limit) return true;
  }
  return false;
}
