import type { OutboundReply, OutboundRequest } from "./request.ts";

const BODILESS_STATUSES = new Set([204, 205, 304]);

function responseHeaders(reply: OutboundReply): Headers {
  const headers = new Headers();
  for (const [name, values = []] of Object.entries(reply.headers)) {
    for (const value of [values].flat()) headers.append(name, value);
  }
  return headers;
}

/** `fetch` for SDKs, over the guard's own requests, so that redirects and limits have one implementation. */
export function fetchThrough(
  send: (request: OutboundRequest) => Promise<OutboundReply>,
  maxBytes?: number,
): typeof fetch {
  return async (input, init) => {
    // A Request's own signal stops following the caller's once the Request is collected.
    const signal = init?.signal ?? (input instanceof Request ? input.signal : undefined);
    const request = new Request(input, { ...init, signal: null });
    const { "content-length": _length, ...headers } = Object.fromEntries(request.headers);
    const reply = await send({
      url: new URL(request.url),
      method: request.method,
      headers: { "user-agent": "Heddle", accept: "*/*", ...headers },
      body: request.body ? new Uint8Array(await request.arrayBuffer()) : undefined,
      manualRedirect: request.redirect !== "follow",
      signal,
      maxBytes,
    });
    const bodiless = BODILESS_STATUSES.has(reply.status) || request.method === "HEAD";
    if (bodiless) reply.discard();
    const response = new Response(bodiless ? null : reply.stream(), {
      status: reply.status,
      headers: responseHeaders(reply),
    });
    return Object.defineProperty(response, "url", { value: reply.url.href });
  };
}
