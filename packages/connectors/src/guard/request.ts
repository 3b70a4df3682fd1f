import type { Dispatcher } from "undici";
import { toStepError } from "../kit/failures.ts";
import { MAX_REPLY_BYTES } from "../kit/reply-body.ts";
import { StepError } from "../kit/step-error.ts";
import { type ReplyBody, replyBody } from "./reply.ts";

export type OutboundRequest = {
  url: URL;
  method: string;
  /** With lower-case names. */
  headers: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
  /** Hands back a redirect instead of following it. */
  manualRedirect?: boolean;
  maxBytes?: number;
};

export type OutboundReply = ReplyBody & {
  status: number;
  headers: Record<string, string | string[] | undefined>;
  url: URL;
  /** A write was answered with "see over there", so whatever this reply says, the write may have happened. */
  afterWrite: boolean;
};

const MAX_REDIRECTS = 10;
const REDIRECTS = new Set([301, 302, 303, 307, 308]);
/** Any other header may be a credential, whatever it is called. */
const HEADERS_FOR_ANY_HOST = new Set(["accept", "accept-language", "user-agent", "range"]);

/** Whether what was meant for one address may go to the other: the same origin, or its upgrade to HTTPS. */
function isSameSite(from: URL, to: URL): boolean {
  return (
    from.origin === to.origin || (to.protocol === "https:" && from.hostname === to.hostname && !from.port && !to.port)
  );
}

function redirected(request: OutboundRequest, status: number, location: string): OutboundRequest {
  const url = URL.parse(location, request.url.href);
  if (!url) throw new StepError("refused", `${request.url.host} redirected to something that is not an address.`);
  const becomesGet = request.method !== "HEAD" && (status === 303 || (status < 303 && request.method === "POST"));
  const sameSite = isSameSite(request.url, url);
  if (request.body !== undefined && !becomesGet && !sameSite) {
    throw new StepError(
      "refused",
      `${request.url.host} wants the request sent to ${url.origin}. Use that address if you trust it.`,
    );
  }
  if (becomesGet && status === 301) {
    // Following it would drop the body, and report the GET's success as the POST's.
    throw new StepError(
      "refused",
      `${request.url.host} says that this address has moved to ${url.origin}${url.pathname}. Use that one.`,
    );
  }
  const headers = Object.entries(request.headers).filter(
    ([name]) => (sameSite || HEADERS_FOR_ANY_HOST.has(name)) && !(becomesGet && name.startsWith("content-")),
  );
  return {
    ...request,
    url,
    headers: Object.fromEntries(headers),
    ...(becomesGet && { method: "GET", body: undefined }),
  };
}

async function sendOnce(dispatcher: Dispatcher, request: OutboundRequest): Promise<Dispatcher.ResponseData> {
  const { url, method, headers, body, signal } = request;
  if (url.protocol !== "https:" && url.protocol !== "http:") {
    throw new StepError("refused", `Only http and https addresses can be called, not ${url.protocol}`);
  }
  if (signal?.aborted) throw new StepError("not-applied", `The call to ${url.host} was stopped before it was sent.`);
  try {
    return await dispatcher.request({
      origin: url.origin,
      path: url.pathname + url.search,
      method,
      headers,
      body,
      signal,
    });
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "UND_ERR_INVALID_ARG" || code === "UND_ERR_NOT_SUPPORTED") {
      throw new StepError("refused", `The request cannot be sent: ${message}. Headers take one line of Latin text.`);
    }
    throw toStepError(url.host, error);
  }
}

export async function send(dispatcher: Dispatcher, first: OutboundRequest): Promise<OutboundReply> {
  let request = first;
  let afterWrite = false;
  try {
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await sendOnce(dispatcher, request);
      const { statusCode: status, headers } = response;
      if (!REDIRECTS.has(status) || typeof headers.location !== "string" || request.manualRedirect) {
        const body = replyBody(response, request.url.host, request.maxBytes ?? MAX_REPLY_BYTES);
        return { status, headers, url: request.url, afterWrite, ...body };
      }
      void response.body.dump().catch(() => {});
      afterWrite ||= (status === 302 || status === 303) && request.method !== "GET" && request.method !== "HEAD";
      request = redirected(request, status, headers.location);
    }
    throw new StepError("refused", `${first.url.host} redirected more than ${MAX_REDIRECTS} times.`);
  } catch (error) {
    throw afterWrite ? new StepError("unknown", (error as Error).message, { cause: error }) : error;
  }
}
