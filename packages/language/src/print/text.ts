import { isPropertyName } from "../tree/identifiers.ts";

export const INDENT = "  ";

// Line separators and direction marks would make the code look like something that it is not.
const INVISIBLE = /[\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/g;

export function quote(text: string): string {
  return JSON.stringify(text).replace(INVISIBLE, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

export function printKey(key: string): string {
  return isPropertyName(key) ? key : quote(key);
}

export function printAccess(key: string, optional = false): string {
  return isPropertyName(key) ? `${optional ? "?." : "."}${key}` : `${optional ? "?." : ""}[${quote(key)}]`;
}

/** `slack.postMessage`, from the catalog's name for it. */
export function printEntryName(name: string): string {
  const [first, ...rest] = name.split(".");
  return first + rest.map((part) => printAccess(part)).join("");
}

export function printNumber(value: number): string {
  // Written out in full, such a number would be read back as an exact big integer.
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? value.toExponential() : String(value);
}

export function printTemplateText(text: string, keepLines: boolean): string {
  return quote(text)
    .slice(1, -1)
    .replace(/\\.|`|\$\{/g, (found) => {
      if (found === '\\"') return '"';
      if (found === "\\n" && keepLines) return "\n";
      return found.startsWith("\\") ? found : `\\${found}`;
    });
}
