import { isJsonObject, type Json } from "@heddle/language/values/json";

const HIDDEN = "[secret]";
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
    ...[secret, `${secret}:`, ...users.flatMap((user) => [`${user}:${secret}`, `\0${user}\0${secret}`])].map((text) =>
      Buffer.from(text).toString("base64"),
    ),
    ...(URL.parse(secret)?.pathname.split("/").slice(-1) ?? []).filter((part) => part.length >= SHORTEST_PATH_SECRET),
  ]);
  return [...new Set(spellings)].filter((text) => text.length >= SHORTEST_SECRET).sort((a, b) => b.length - a.length);
}

function scrubText(text: string, spellings: string[]): string {
  return spellings.reduce((rest, spelling) => rest.replaceAll(spelling, HIDDEN), text);
}

/** A service's words are cut short with "…", which can leave the start of a long credential. */
export function scrubMessage(message: string, spellings: string[]): string {
  return spellings.reduce(
    (rest, spelling) => {
      const start = rest.lastIndexOf(spelling.slice(0, SHORTEST_SECRET));
      const end = rest.indexOf("…", start);
      return start >= 0 && end > 0 && spelling.startsWith(rest.slice(start, end))
        ? rest.slice(0, start) + HIDDEN + rest.slice(end)
        : rest;
    },
    scrubText(message, spellings),
  );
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
