import { createRateLimiter, OperationError, type Platform, receiveInbound, receiveWebhook } from "@heddle/platform";
import { Hono } from "hono";
import { readBody } from "../http/body.ts";
import type { HttpContext, HttpEnv } from "../http/context.ts";
import { jsonReply } from "../http/reply.ts";
import { decodePayload } from "./payload.ts";

const TOKEN = ":token{[\\w-]+}";

// Node joins repeated headers into one text, except for `set-cookie`, which no request has.
const headersOf = (c: HttpContext): Record<string, string> => c.env.incoming.headers as Record<string, string>;

export function hookRoutes(platform: Platform): Hono<HttpEnv> {
  const { runsPerMinute, publicUrl } = platform.settings;
  // Runs have their own, lower limit. This one bounds the work spent on deliveries that start none.
  const limiter = createRateLimiter({
    count: Math.max(60_000, 10 * runsPerMinute),
    windowMs: 60_000,
    what: "deliveries",
  });

  return new Hono<HttpEnv>()
    .post(`/in/${TOKEN}`, async (c) => {
      const token = c.req.param("token");
      limiter.take(token);
      const request = { url: publicUrl + c.env.incoming.url, headers: headersOf(c), body: await readBody(c) };
      return jsonReply(await receiveInbound(platform, token, request));
    })
    .post(`/${TOKEN}`, async (c) => {
      const token = c.req.param("token");
      limiter.take(token);
      const { wait, ...query } = Object.fromEntries(new URL(c.req.url).searchParams);
      const headers = headersOf(c);
      const { runId, result } = await receiveWebhook(platform, token, {
        headers,
        query,
        wait: wait === "true" || wait === "1",
        read: () => readBody(c),
        decode: (bytes) => decodePayload(bytes, headers["content-type"] || undefined),
      });
      return result ? jsonReply({ runId, ...result }) : jsonReply({ runId }, 202);
    })
    .all("/*", (c) => {
      if (c.req.method === "POST") throw new OperationError("not_found", "Nothing has this address. Copy it again.");
      return jsonReply({ error: { code: "invalid_input", message: "A webhook takes only POST." } }, 405, {
        allow: "POST",
      });
    });
}
