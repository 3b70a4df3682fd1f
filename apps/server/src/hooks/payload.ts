import { MIMEType } from "node:util";
import type { Json } from "@heddle/language";
import { type FormFields, OperationError } from "@heddle/platform";
import { decodeJson } from "../http/body.ts";

const MAX_DEPTH = 100;
const MAX_FORM_FIELDS = 10_000;

const unreadable = (problem: string): OperationError => new OperationError("invalid_input", problem);

function mediaType(header: string): MIMEType {
  try {
    // A sender that sets the header twice has its values joined.
    return new MIMEType(header.replace(/^([^;,]*),.*/, "$1"));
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

/** `URLSearchParams` knows only UTF-8, and replaces what is not. */
function* formEntries(bytes: Uint8Array, charset: string): Iterable<[string, string]> {
  const unescape = (part: string): string => {
    const raw = part
      .replaceAll("+", " ")
      .replaceAll(/%([\da-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
    return toText(Buffer.from(raw, "latin1"), charset);
  };
  for (const [, name, value = ""] of Buffer.from(bytes)
    .toString("latin1")
    .matchAll(/(?=[^&])([^&=]*)(?:=([^&]*))?/g)) {
    yield [unescape(name!), unescape(value)];
  }
}

function markedCharset([first, second]: Uint8Array): string | undefined {
  if (first === 0xff && second === 0xfe) return "UTF-16LE";
  return first === 0xfe && second === 0xff ? "UTF-16BE" : undefined;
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
  const marked = markedCharset(bytes);
  if (contentType === "application/json" && !marked) return decodeJson(bytes, MAX_DEPTH) as Json;
  const type = mediaType(contentType);
  if (type.type === "multipart") return readMultipart(bytes, contentType);
  const charset = marked ?? type.params.get("charset") ?? "UTF-8";
  const text = toText(bytes, charset);
  if (/^(x-)?(ndjson|jsonl|jsonlines)$/.test(type.subtype)) {
    return decodeJson(
      Buffer.from(
        `[${text
          .split("\n")
          .filter((line) => line.trim())
          .join(",")}]`,
      ),
      MAX_DEPTH,
    ) as Json;
  }
  // `curl -d` and many hand-written senders label JSON as a form, as text or as nothing.
  const looksLikeJson = /^\s*(\{|\[\s*([[\]{"]|-?[\d.]+\s*(,|\]\s*$)))/.test(text);
  if (type.subtype.endsWith("json") || looksLikeJson) return decodeJson(Buffer.from(text), MAX_DEPTH) ?? {};
  return type.essence === "application/x-www-form-urlencoded" ? toFields(formEntries(bytes, charset)) : text;
}
