import { LRUCache } from "lru-cache";

const MAX_REQUEST_LENGTH = 1_000_000;
const FORMATS = [
  "Collator",
  "DateTimeFormat",
  "DisplayNames",
  "ListFormat",
  "NumberFormat",
  "PluralRules",
  "RelativeTimeFormat",
];
const FORMAT_METHODS = ["compare", "format", "formatRange", "formatToParts", "of", "resolvedOptions", "select"];
const URL_PARTS = [
  "hash",
  "host",
  "hostname",
  "href",
  "origin",
  "password",
  "pathname",
  "port",
  "protocol",
  "search",
  "username",
];
const QUERY_METHODS = ["append", "delete", "entries", "get", "getAll", "has", "keys", "set", "sort", "values"];
const DATE_METHODS = ["toLocaleDateString", "toLocaleString", "toLocaleTimeString"];

/** Setting these up takes longer than most code runs, so only code that names one gets them. */
export const NAMES_A_BORROWED = /Intl|toLocale|localeCompare|URL|atob|btoa/;

/** QuickJS lacks these, or ignores their locale and options. Each hands its arguments to `answer`, as JSON text. */
export const BORROWED = `(send) => {
  const plain = (value) => (value instanceof Date ? +value : value);
  const odd = (_, value) => (typeof value === "bigint" || (typeof value === "number" && !Number.isFinite(value)) ? { $number: String(value) } : value);
  const ask = (...request) => {
    const { value, error, message } = JSON.parse(send(JSON.stringify(request, odd)));
    if (error) throw new (error === "RangeError" ? RangeError : TypeError)(message);
    return value;
  };
  const define = (target, name, value) => Object.defineProperty(target, name, { value, writable: true, configurable: true });
  globalThis.Intl = {};
  for (const kind of ${JSON.stringify(FORMATS)}) {
    Intl[kind] = function (locale, options) {
      ask("format", kind, locale, options, "resolvedOptions");
      return Object.fromEntries(${JSON.stringify(FORMAT_METHODS)}.map((method) => [method, (...args) => ask("format", kind, locale, options, method, ...args.slice(0, 2).map(plain))]));
    };
  }
  for (const type of [Number, BigInt]) {
    define(type.prototype, "toLocaleString", function (locale, options) { return ask("format", "NumberFormat", locale, options, "format", this.valueOf()); });
  }
  for (const method of ${JSON.stringify(DATE_METHODS)}) {
    define(Date.prototype, method, function (locale, options) { return ask("date", method, +this, locale, options); });
  }
  // A sort compares very often. In the default locale, these characters go in the order of their lower-case codes.
  const PLAIN = /^[A-Za-z0-9 ]*$/;
  define(String.prototype, "localeCompare", function (other, locale, options) {
    const left = String(this), right = String(other);
    if (locale === undefined && options === undefined && PLAIN.test(left + right)) {
      const a = left.toLowerCase(), b = right.toLowerCase();
      if (a !== b || left === right) return a < b ? -1 : a > b ? 1 : 0;
    }
    return ask("format", "Collator", locale, options, "compare", left, right);
  });
  globalThis.atob = (text) => ask("atob", String(text));
  globalThis.btoa = (text) => ask("btoa", String(text));

  const states = new WeakMap();
  globalThis.URLSearchParams = class {
    constructor(given = "") {
      const pairs = typeof given !== "object" ? String(given) : (given[Symbol.iterator] ? [...given] : Object.entries(given)).map((pair) => pair.map(String));
      states.set(this, { search: ask("query", pairs, "entries").search });
    }
    get size() { return [...this].length; }
    [Symbol.iterator]() { return this.entries(); }
    forEach(visit) { for (const [name, value] of this) visit(value, name, this); }
    toString() { return ask("query", states.get(this).search, "entries").search.slice(1); }
  };
  for (const method of ${JSON.stringify(QUERY_METHODS)}) {
    define(URLSearchParams.prototype, method, function (...args) {
      const state = states.get(this);
      const { search, value, list } = ask("query", state.search, method, ...args.map(String));
      if (value === undefined && !list) state.search = search;
      return list ? list.values() : value;
    });
  }
  globalThis.URL = class {
    constructor(address, base) {
      states.set(this, ask("url", String(address), base && String(base)));
      states.set(define(this, "searchParams", new URLSearchParams()).searchParams, this);
    }
    static parse(address, base) { try { return new URL(address, base); } catch { return null; } }
    static canParse(address, base) { return URL.parse(address, base) !== null; }
    toString() { return this.href; }
    toJSON() { return this.href; }
  };
  for (const part of ${JSON.stringify(URL_PARTS)}) {
    Object.defineProperty(URL.prototype, part, {
      get() { return states.get(this)[part]; },
      set(value) { states.set(this, ask("url", this.href, null, part, String(value))); },
    });
  }
}`;

type Methods = Record<string, (...args: unknown[]) => unknown>;
type Locale = string | string[] | null;

const formats = new LRUCache<string, Methods>({ max: 50 });

function oneOf(names: string[], name: string): string {
  if (!names.includes(name)) throw new TypeError(`${name} is not available in code.`);
  return name;
}

function format(kind: string, locale: Locale, options: object | null, method: string, ...args: unknown[]): unknown {
  const key = JSON.stringify([kind, locale, options]);
  const Format = Intl[oneOf(FORMATS, kind) as "Collator"];
  if (!formats.has(key)) formats.set(key, new Format(locale ?? "en-US", options ?? undefined) as unknown as Methods);
  return formats.get(key)![oneOf(FORMAT_METHODS, method)]!(...args.map((arg) => arg ?? undefined));
}

function date(method: string, time: number, locale: Locale, options: object | null): string {
  return new Date(time)[oneOf(DATE_METHODS, method) as "toLocaleString"](locale ?? "en-US", options ?? undefined);
}

function url(address: string, base: string | null, part?: string, value?: string): object {
  const parsed = new URL(address, base ?? undefined);
  if (part) parsed[oneOf(URL_PARTS, part) as "href"] = value!;
  return Object.fromEntries(URL_PARTS.map((name) => [name, parsed[name as "href"]]));
}

function query(given: string, method: string, ...args: string[]): object {
  const params = new URLSearchParams(given);
  const value = (params as unknown as Methods)[oneOf(QUERY_METHODS, method)]!(...args);
  const search = params.size > 0 ? `?${params}` : "";
  return value instanceof Iterator ? { search, list: value.toArray() } : { search, value };
}

const ANSWERS = { format, date, url, query, atob, btoa } as Methods;

function reviveNumber(_key: string, value: { $number?: unknown } | null): unknown {
  const digits = value?.$number;
  if (typeof digits !== "string") return value;
  return /^-?\d{1,1000}$/.test(digits) ? BigInt(digits) : Number(digits);
}

/** Runs outside the sandbox, and trusts nothing in the request. It keeps nothing that one run could pass to another. */
export function answer(request: string): string {
  try {
    if (request.length > MAX_REQUEST_LENGTH) throw new RangeError("The text is too long for this function.");
    const [name, ...args] = JSON.parse(request, reviveNumber) as [string, ...unknown[]];
    return JSON.stringify({ value: ANSWERS[oneOf(Object.keys(ANSWERS), name)]!(...args) });
  } catch (error) {
    return JSON.stringify({ error: (error as Error).name, message: (error as Error).message });
  }
}
