import { nameOf } from "./evaluate.ts";
import { type Piece, unencoded } from "./sink-text.ts";
import { escapeForSink } from "./sinks.ts";
import { EvaluationError, isObject, type Value } from "./value.ts";

type Joined = Exclude<Piece, string>;

/** Many services read a body as JSON whatever its type, so people leave the header out. */
const OPENS_JSON = /^\s*(\[\s*)?\{\s*"/;

function contentTypeIn(headers: Value): string | undefined {
  if (!isObject(headers)) return undefined;
  const name = Object.keys(headers).findLast((key) => key.toLowerCase() === "content-type");
  return name === undefined ? undefined : String(headers[name]).split(";")[0]!.trim().toLowerCase();
}

/** The author's own text, up to the first value. */
function openingOf(pieces: Piece[]): string {
  const end = pieces.findIndex((piece) => typeof piece !== "string");
  return pieces.slice(0, end < 0 ? undefined : end).join("");
}

/** A request's body that was put together as text, in which each value stays one value of its format. */
export function writeBody(pieces: Piece[], headers: Value): string {
  const type = contentTypeIn(headers) ?? (OPENS_JSON.test(openingOf(pieces)) ? "json" : "");
  const isOneValue = pieces.filter((piece) => piece !== "").length === 1;
  if (!isOneValue && /json(-[\d.]+)?$/.test(type)) return writeJson(pieces);
  if (!isOneValue && /(xml|html)$/.test(type)) return writeMarkup(pieces);
  const isForm = !isOneValue && type.endsWith("x-www-form-urlencoded");
  const write = (piece: Joined): string => (isForm ? escapeForSink("url", unencoded(piece)) : piece.text);
  return pieces.map((piece) => (typeof piece === "string" ? piece : write(piece))).join("");
}

function writeJson(pieces: Piece[]): string {
  let inQuotes = false;
  let written = "";
  for (const piece of pieces) {
    if (typeof piece !== "string") {
      written += inQuotes ? JSON.stringify(piece.text).slice(1, -1) : wholeJsonValue(piece);
      continue;
    }
    if (piece.replaceAll(/\\.|[^"]/gs, "").length % 2 === 1) inQuotes = !inQuotes;
    written += piece;
  }
  return written;
}

function wholeJsonValue({ text, source }: Joined): string {
  try {
    JSON.parse(text);
    return text;
  } catch {
    const name = source ? nameOf(source) : "A value";
    throw new EvaluationError(`${name} is text, so it must stand between quotes in the JSON body, or inside raw(…).`);
  }
}

function writeMarkup(pieces: Piece[]): string {
  let inCdata = false;
  let written = "";
  for (const piece of pieces) {
    if (typeof piece !== "string") {
      // A value's end could join with what follows it, so each bracket closes its own section.
      written += inCdata ? piece.text.replaceAll(/\](?=\]|>|$)/g, "]]]><![CDATA[") : escapeForSink("html", piece.text);
      continue;
    }
    const [opened, closed] = [piece.lastIndexOf("<![CDATA["), piece.lastIndexOf("]]>")];
    if (opened !== closed) inCdata = opened > closed;
    written += piece;
  }
  return written;
}
