import { isJsonObject, type Json, type JsonObject, stringifyJson } from "@heddle/language/values/json";

export function toText(value: Json): string {
  return typeof value === "object" ? stringifyJson(value) : String(value).toWellFormed();
}

/** Lists repeat their name, objects nest in brackets, and empty values are left out. */
export function formPairs(fields: JsonObject, prefix = ""): [string, string][] {
  return Object.entries(fields).flatMap(([key, value]): [string, string][] => {
    const name = prefix ? `${prefix}[${key}]` : key;
    if (value === null || value === undefined) return [];
    if (isJsonObject(value)) return formPairs(value, name);
    return Array.isArray(value) ? value.map((item) => [name, toText(item)]) : [[name, toText(value)]];
  });
}

/** Lists and objects alike nest in brackets: `items[0][price]`. */
export function bracketPairs(name: string, value: Json | undefined): [string, string][] {
  if (value === null || value === undefined) return [];
  if (typeof value !== "object") return [[name, toText(value)]];
  return Object.entries(value).flatMap(([key, inner]) => bracketPairs(`${name}[${key}]`, inner));
}

export function encodePairs(pairs: [string, string][]): string {
  return pairs
    .map(([name, value]) => `${encodeURIComponent(name.toWellFormed())}=${encodeURIComponent(value)}`)
    .join("&");
}

/** Leaves the query that the address already has exactly as it was written, since it may be signed. */
export function appendQuery(url: URL, pairs: [string, string][]): void {
  if (pairs.length) url.search = `${url.search}${url.search ? "&" : ""}${encodePairs(pairs)}`;
}
