import type { Sink } from "../catalog/schema.ts";
import { EvaluationError } from "./value.ts";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };
const SOQL_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };
const LINK_START = /\b(href|src|action)\s*=\s*["']?\s*$/i;
const SCRIPT_ADDRESS = /^(javascript:|vbscript:|data:(?!image\/))/i;
const BARE_SOQL = /^(-?\d+(\.\d+)?|true|false|\d{4}-\d\d-\d\d(T[\d:.]+(Z|[+-]\d\d:?\d\d))?)$/;
/** A plain web address is matched first, since a backslash inside one would break it. */
const MARKDOWN_SYNTAX = /(https?:\/\/[\w\-.~:/?#!$&'+,;=%]+)|[\\*_~`|[\]<>@]|^[ \t]*[#-]/gm;

/** Makes a text mean only itself in a sink. */
export function escapeForSink(sink: Sink, text: string): string {
  switch (sink) {
    case "mrkdwn":
      return text.replaceAll(/[&<>]/g, (mark) => ENTITIES[mark]!);
    case "html":
      return text.replaceAll(/[&<>"']/g, (mark) => ENTITIES[mark]!);
    case "markdown":
      return text.replaceAll(MARKDOWN_SYNTAX, (mark, address) => address ?? `${mark.slice(0, -1)}\\${mark.at(-1)}`);
    case "soql":
      return text.replaceAll(/[\\'"\n\r\t]/g, (mark) => SOQL_ESCAPES[mark] ?? `\\${mark}`);
    case "url":
      return encodeURIComponent(text.toWellFormed());
    case "header":
      return text.replaceAll(/[^\P{Cc}\t]+/gu, " ");
  }
}

/** Escapes a value that follows `before`, for the places where escaping alone would not keep it a value. */
export function escapeAfter(before: string, sink: Sink, text: string, name: () => string): string {
  if (sink === "url" && (text === "." || text === "..") && !/[?#]/.test(before)) {
    throw new EvaluationError(`${name()} is "${text}", which would change the address's path.`);
  }
  if (
    sink === "html" &&
    LINK_START.test(before.slice(-40)) &&
    SCRIPT_ADDRESS.test(text.replaceAll(/[\p{Cc} ]/gu, ""))
  ) {
    throw new EvaluationError(`${name()} is a script, not a web address, so it cannot be a link.`);
  }
  if (sink === "soql" && !BARE_SOQL.test(text) && before.replaceAll(/\\.|[^']/gs, "").length % 2 === 0) {
    throw new EvaluationError(`${name()} is text, so it must stand between quotes in the query, or inside raw(…).`);
  }
  return escapeForSink(sink, text);
}

export function isWebAddress(text: string): boolean {
  return /^https?:\/\//i.test(text) && !/\p{Cc}/u.test(text) && URL.canParse(text);
}
