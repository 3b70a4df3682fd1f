import { MIMEType } from "node:util";
import type { Json } from "@heddle/language";
import { type FormFields, OperationError } from "@heddle/platform";
import { decodeJson } from "../http/body.ts";

const MAX_DEPTH = 100;
const MAX_FORM_FIELDS = 10_000;

const unreadable = (problem: string): OperationError => new OperationError("invalid_input", problem);

function mediaType(header: string): MIMEType {
  try {
    return new MIMEType(header);
  } catch {
    throw unreadable("The Content-Type header is malformed. Send application/json.");
  }
}

function toText(bytes: Uint8Array, charset: string): string {
  try {
    return new TextDecoder(charset, { fatal: true }).decode(bytes);
  } catch {
    throw unreadable(`The body is not ${charset} text. Send UTF-8, or name its charset in Content-Type.`);
  }
}

function toFields(entries: Iterable<[string, unknown]>): FormFields {
  const fields: FormFields = new Map();
  let count = 0;
  for (const [name, value] of entries) {
    if (++count > MAX_FORM_FIELDS)
      throw new OperationError("too_large", `A form may have ${MAX_FORM_FIELDS} fields. Send fewer.`);
    if (typeof value !== "string") throw unreadable(`The field ${name} is a file. Send a link to it instead.`);
    if (!fields.get(name)?.push(value)) fields.set(name, [value]);
  }
  return fields;
}

async function readMultipart(bytes: Uint8Array, contentType: string): Promise<FormFields> {
  const parts = new Response(bytes as Uint8Array<ArrayBuffer>, { headers: { "content-type": contentType } }).formData();
  return toFields(
    await parts.catch(() => Promise.reject(unreadable("The multipart form is malformed. Check its boundary."))),
  );
}

/** A webhook's body as its sender meant it: JSON, a form, or plain text. */
export async function decodePayload(bytes: Uint8Array, contentType = "text/plain"): Promise<Json | FormFields> {
  if (bytes.length === 0) return {};
  if (contentType === "application/json") return decodeJson(bytes, MAX_DEPTH) as Json;
  const type = mediaType(contentType);
  if (type.type === "multipart") return readMultipart(bytes, contentType);
  const text = toText(bytes, type.params.get("charset") ?? "UTF-8");
  // `curl -d` and many hand-written senders label JSON as a form, as text or as nothing.
  const looksLikeJson = /^\s*(\{|\[\s*([[\]{"]|-?[\d.]+\s*(,|\]\s*$)))/.test(text);
  if (type.subtype.endsWith("json") || looksLikeJson) return decodeJson(Buffer.from(text), MAX_DEPTH) ?? {};
  return type.essence === "application/x-www-form-urlencoded" ? toFields(new URLSearchParams(text)) : text;
}
