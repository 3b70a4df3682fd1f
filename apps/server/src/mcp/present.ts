import { type Diagnostic, isJsonObject, type OutlineLine, stringifyJson } from "@heddle/language";

const MAX_DIAGNOSTICS = 30;
/** Past this, a reply would crowd everything else out of a model's context. */
const MAX_CHARACTERS = 80_000;
const KEPT_CHARACTERS = 1000;
const KEPT_ITEMS = 25;

export function briefDiagnostics(diagnostics: Diagnostic[]): object[] {
  const errorsFirst = diagnostics.toSorted((a, b) => Number(b.severity === "error") - Number(a.severity === "error"));
  return errorsFirst.slice(0, MAX_DIAGNOSTICS).map(({ severity, code, message, line, nodeId, input, suggestions }) => ({
    severity,
    code,
    message,
    line,
    nodeId,
    input,
    suggestions,
  }));
}

export function briefOutline(outline: OutlineLine[]): string[] {
  return outline.map(({ nodeId, depth, heading }) => `${"  ".repeat(depth)}[${nodeId}] ${heading}`);
}

export function asText(result: unknown): string {
  if (typeof result === "string") return result;
  const whole = stringifyJson(result);
  return whole.length <= MAX_CHARACTERS ? whole : stringifyJson(shorten(result));
}

/** Each cut says what it left out. A workflow's code is never cut, since it may be written back. */
function shorten(value: unknown): unknown {
  if (typeof value === "string" && value.length > KEPT_CHARACTERS) {
    return `${value.slice(0, KEPT_CHARACTERS)}… (${value.length - KEPT_CHARACTERS} more characters left out)`;
  }
  if (Array.isArray(value)) {
    const kept = value.slice(0, KEPT_ITEMS).map(shorten);
    return value.length > KEPT_ITEMS ? [...kept, `… (${value.length - KEPT_ITEMS} more items left out)`] : kept;
  }
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, key === "source" ? item : shorten(item)]));
}
