import { type Json, stringifyJson } from "@heddle/language/values/json";
import { errorDetail, statusError, toStepError } from "./failures.ts";
import { tryParseReply } from "./reply-body.ts";
import { StepError } from "./step-error.ts";

type Lazy<Value> = Value | (() => Value | Promise<Value>);
type Fields = Record<string, string | number | bigint | boolean | null | undefined>;

/** `body` is `null` when the reply is empty. */
export type JsonReply<Body = Json> = { status: number; headers: Headers; body: Body };

export type JsonApiOptions = {
  /** As messages name it: `Okta`. */
  service: string;
  fetch: typeof fetch;
  baseUrl: Lazy<string>;
  headers?: Lazy<Record<string, string>>;
  /** Sees every reply first: the place for failures inside a 200, and for statuses that this service uses oddly. */
  classify?(reply: JsonReply): StepError | undefined;
  /** The service's words in an error body, when the usual fields do not hold them. */
  detail?(body: Json): string | undefined;
};

export type JsonCall = {
  signal: AbortSignal;
  query?: Fields;
  body?: unknown;
  /** Sent form-encoded, in place of `body`. */
  form?: Fields;
  headers?: Record<string, string>;
  /** Statuses outside 2xx that are answers, not failures. */
  allow?: number[];
};

type Verb = <Body = Json>(path: string, call: JsonCall) => Promise<Body>;

export type JsonApi = Record<"get" | "post" | "put" | "patch" | "delete", Verb> & {
  /** `path` is added to the base address. A whole URL, such as a paging link, must be on the same host. */
  request<Body = Json>(method: string, path: string, call: JsonCall): Promise<JsonReply<Body>>;
};

/** One segment of a URL's path. Dots and emptiness cannot be escaped, and would change what is called. */
export function pathSegment(value: string | number | bigint): string {
  const text = String(value);
  if (/^\.{0,2}$/.test(text)) throw new StepError("refused", `"${text}" cannot be used as an id or a name here.`);
  return encodeURIComponent(text.toWellFormed());
}

/** A template tag that keeps each value inside its own segment: urlPath`/users/${id}`. */
export function urlPath(parts: TemplateStringsArray, ...values: (string | number | bigint)[]): string {
  return String.raw({ raw: parts }, ...values.map(pathSegment));
}

function encodeFields(fields: Fields): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined && value !== null)
    .map(([name, value]) => `${encodeURI(name)}=${encodeURIComponent(String(value).toWellFormed())}`)
    .join("&");
}

function addressOf(service: string, base: string, path: string, query: Fields = {}): URL {
  const url = new URL(/^https?:\/\//i.test(path) ? path : path ? base.replace(/\/+$/, "") + path : base);
  if (url.origin !== new URL(base).origin) {
    throw new StepError(
      "refused",
      `${service} pointed to another host, ${url.host}, which this connection is not for.`,
    );
  }
  const added = encodeFields(query);
  if (added) url.search = url.search ? `${url.search}&${added}` : added;
  return url;
}

function encodeBody(call: JsonCall): { body?: string; type?: string } {
  if (call.form) return { body: encodeFields(call.form), type: "application/x-www-form-urlencoded" };
  return call.body === undefined ? {} : { body: stringifyJson(call.body), type: "application/json" };
}

async function settle<Value>(value: Lazy<Value>): Promise<Value> {
  return typeof value === "function" ? (value as () => Value | Promise<Value>)() : value;
}

/** A JSON client whose every failure is a classified `StepError`. It never retries: the engine does. */
export function jsonApi(options: JsonApiOptions): JsonApi {
  const { service } = options;

  async function send(method: string, path: string, call: JsonCall): Promise<[Response, string]> {
    const url = addressOf(service, await settle(options.baseUrl), path, call.query);
    const { body, type } = encodeBody(call);
    const headers = new Headers({ accept: "application/json", ...(type && { "content-type": type }) });
    for (const [name, value] of Object.entries({ ...(await settle(options.headers)), ...call.headers })) {
      headers.set(name, value);
    }
    try {
      const response = await options.fetch(url, { method, headers, body, signal: call.signal });
      return [response, await response.text()];
    } catch (error) {
      throw toStepError(service, error);
    }
  }

  async function request<Body>(method: string, path: string, call: JsonCall): Promise<JsonReply<Body>> {
    const [{ status, headers, ok }, text] = await send(method, path, call);
    const parsed = text.trim() ? tryParseReply(text) : null;
    const reply = { status, headers, body: parsed === undefined ? text : parsed };
    if (call.allow?.includes(status)) return reply as JsonReply<Body>;
    const failure = options.classify?.(reply);
    if (failure) throw failure;
    if (!ok) {
      const detail = options.detail?.(reply.body) ?? errorDetail(reply.body);
      throw statusError(service, status, detail, headers.get("retry-after"));
    }
    if (parsed === undefined) {
      throw new StepError("unknown", `${service} answered with something other than JSON: ${errorDetail(text)}`);
    }
    return reply as JsonReply<Body>;
  }

  function verb(method: string): Verb {
    return async <Body>(path: string, call: JsonCall) => (await request<Body>(method, path, call)).body;
  }

  return {
    request,
    get: verb("GET"),
    post: verb("POST"),
    put: verb("PUT"),
    patch: verb("PATCH"),
    delete: verb("DELETE"),
  };
}
