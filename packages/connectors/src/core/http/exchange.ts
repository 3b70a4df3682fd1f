import { isUtf8 } from "node:buffer";
import { isJsonObject, type Json, stringifyJson } from "@heddle/language/values/json";
import type { OutboundReply, OutboundRequest } from "../../guard/request.ts";
import {
  type ClientContext,
  decodeText,
  errorDetail,
  isJsonType,
  statusError,
  StepError,
  tryParseReply,
} from "../../kit/index.ts";

export type HttpResult = { status: number; headers: Record<string, string>; body: Json };

type Outside = Pick<ClientContext<unknown>, "request" | "host">;

function isText(bytes: Buffer, contentType: string): boolean {
  return /^text\/|json|xml|charset=/i.test(contentType) || (isUtf8(bytes) && !bytes.includes(0));
}

/** JSON when it says so or looks it, else text. Anything else is stored, and described. */
async function readBody(outside: Outside, reply: OutboundReply, bytes: Buffer, contentType: string): Promise<Json> {
  if (bytes.length === 0) return null;
  if (!isText(bytes, contentType)) {
    const mediaType = contentType || "application/octet-stream";
    const { url } = await outside.host.files.save({
      name: reply.url.pathname.split("/").pop() || "download",
      mediaType,
      bytes,
    });
    return { url, mediaType, size: bytes.length };
  }
  const text = decodeText(bytes, contentType);
  const declared = isJsonType(contentType);
  const parsed = declared || /^\s*[[{]/.test(text) ? tryParseReply(text) : undefined;
  if (parsed !== undefined) return parsed;
  if (declared && reply.status < 300 && /^\s*[[{]/.test(text)) {
    throw new StepError(
      "unknown",
      `${reply.url.host} answered with JSON that is broken or cut off: ${errorDetail(text)}`,
    );
  }
  return text;
}

/** Many APIs say only "Validation failed", and name the fields in a list beside that. */
function refusalDetail(body: Json): string {
  const summary = errorDetail(body);
  const list = isJsonObject(body) ? (body.errors ?? body.detail ?? body.details) : undefined;
  const particulars = typeof list === "object" && list && Object.keys(list).length > 0 ? stringifyJson(list) : "";
  return errorDetail(
    summary.includes(particulars) ? summary : particulars.includes(summary) ? particulars : `${summary} ${particulars}`,
  );
}

/** One request and its whole reply. A status outside 2xx is a failure unless it is allowed. */
export async function exchange(
  outside: Outside,
  request: OutboundRequest,
  allowed?: number[],
): Promise<HttpResult & { size: number }> {
  const reply = await outside.request(request);
  const { status } = reply;
  const headers: Record<string, string> = {};
  for (const name in reply.headers) {
    const value = reply.headers[name] ?? "";
    headers[name] = typeof value === "string" ? value : value.join(", ");
  }
  const bytes = request.method === "HEAD" ? (reply.discard(), Buffer.alloc(0)) : await reply.bytes();
  const body = await readBody(outside, reply, bytes, headers["content-type"] ?? "");
  if ((status >= 200 && status < 300) || allowed?.includes(status))
    return { status, headers, body, size: bytes.length };
  const error = statusError(reply.url.host, status, refusalDetail(body), headers["retry-after"]);
  throw reply.afterWrite ? new StepError("unknown", error.message) : error;
}
