import { isObject, type Shape, type Value } from "@heddle/language/evaluate/index";
import { mapParts } from "./pack.ts";
import type { StoredEntry } from "./journal.ts";

const MASK = "••••••";

const TOKEN = /\[hidden:[\da-f]{12}]/g;
const SHORTEST = 6;
const LONGEST = 8000;
const MOST_SEARCHED = 500;
const SECRET_HEADER = /^((proxy-)?authorization|(set-)?cookie|(x-)?(api-?key|(auth|access)-token))$/i;

/** A short secret would match ordinary text, and a pattern cannot hold a huge one. These are masked only where they stand. */
export function canBeFound(secret: string): boolean {
  return secret.length >= SHORTEST && secret.length <= LONGEST;
}

/** A run's passwords and tokens. The journal holds a token in place of each, wherever it has been copied. */
export class Secrets {
  readonly #tokens = new Map<string, string>();
  readonly #values = new Map<string, string>();
  #pattern: RegExp | undefined;

  static from(entries: Pick<StoredEntry, "slot" | "data">[]): Secrets {
    const secrets = new Secrets();
    for (const { slot, data } of entries) secrets.#learn(JSON.parse(data) as string, slot);
    return secrets;
  }

  get values(): string[] {
    return [...this.#tokens.keys()];
  }

  /** Gives the secret's token, if it is a new one. */
  add(secret: string): string | undefined {
    if (!canBeFound(secret) || this.#tokens.has(secret)) return undefined;
    const random = crypto.getRandomValues(new Uint8Array(6));
    const token = `[hidden:${Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("")}]`;
    this.#learn(secret, token);
    return token;
  }

  #learn(secret: string, token: string): void {
    this.#tokens.set(secret, token);
    this.#values.set(token, secret);
    this.#pattern = undefined;
  }

  hide<Data>(data: Data): Data {
    if (this.#tokens.size === 0) return data;
    // Longest first, so that one secret inside another leaves nothing showing.
    const searched = this.#pattern ? [] : this.values.slice(-MOST_SEARCHED).sort((a, b) => b.length - a.length);
    this.#pattern ??= new RegExp(searched.map((secret) => secret.replaceAll(/\W/g, "\\$&")).join("|"), "g");
    return this.#hide(data as Value) as Data;
  }

  readonly #hide = (value: Value): Value => {
    if (typeof value === "object" && value !== null) return mapParts(value, this.#hide);
    if (typeof value !== "string" || value.length < SHORTEST) return value;
    return value.replaceAll(this.#pattern!, (secret) => this.#tokens.get(secret)!);
  };

  reveal(json: string): string {
    if (this.#values.size === 0) return json;
    return json.replaceAll(TOKEN, (token) => JSON.stringify(this.#values.get(token) ?? token).slice(1, -1));
  }
}

/** Stored text as people see it. */
export function maskTokens(text: string): string {
  return text.replaceAll(TOKEN, MASK);
}

/** Masks the fields that a schema marks as secret, and credentials among headers, and tells `found` of each. */
export function maskFields(value: Value, shape: Shape | undefined, found: (secret: string) => void): Value {
  if (!shape) return value;
  if (shape.secret && typeof value === "string") {
    found(value);
    return MASK;
  }
  if (Array.isArray(value)) return mapParts(value, (item) => maskFields(item, shape.item, found));
  if (!isObject(value)) return value;
  let masked = value;
  for (const key in value) {
    const field = value[key];
    const shown = key === "headers" && isObject(field) ? maskHeaders(field, found) : field;
    const changed = maskFields(shown, shape.field(key), found);
    if (changed !== field) masked = { ...masked, [key]: changed };
  }
  return masked;
}

export function maskHeaders(headers: Record<string, Value>, found?: (secret: string) => void): Value {
  let masked = headers;
  for (const name in headers) {
    const value = headers[name];
    if (typeof value !== "string" || !SECRET_HEADER.test(name)) continue;
    found?.(value.replace(/^(Bearer|Basic|Token|SSWS) +/i, ""));
    masked = { ...masked, [name]: MASK };
  }
  return masked;
}
