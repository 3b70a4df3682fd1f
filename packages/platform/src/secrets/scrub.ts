import { isJsonObject, type Json } from "@heddle/language/values/json";

export const HIDDEN = "[secret]";
/** Anything shorter turns up in ordinary data by chance, and hiding it there would damage the data. */
const SHORTEST_SECRET = 8;
const SHORTEST_PATH_SECRET = 16;

/** The forms in which a service may send a credential back. `users` are the names that it may be paired with. */
export function spellingsOf(secrets: string[], users: string[] = []): string[] {
  const spellings = secrets.flatMap((secret) => [
    secret,
    encodeURIComponent(secret.toWellFormed()),
    new URLSearchParams({ secret }).toString().slice("secret=".length),
    JSON.stringify(secret).slice(1, -1),
    ...[secret, `${secret}:`, ...users.map((user) => `${user}:${secret}`)].map((text) =>
      Buffer.from(text).toString("base64"),
    ),
    ...(URL.parse(secret)?.pathname.split("/").slice(-1) ?? []).filter((part) => part.length >= SHORTEST_PATH_SECRET),
  ]);
  return [...new Set(spellings)].filter((text) => text.length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
}

export function scrubText(text: string, spellings: string[]): string {
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), text);
}

export function scrub(value: Json, spellings: string[]): Json {
  if (spellings.length === 0) return value;
  if (typeof value === "string") return scrubText(value, spellings);
  if (Array.isArray(value)) return value.map((item) => scrub(item, spellings));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [
      scrubText(key, spellings),
      field === undefined ? field : scrub(field, spellings),
    ]),
  );
}
