import { hashToken, metricsText, OperationError, type Platform } from "@heddle/platform";
import { Hono } from "hono";
import type { HttpEnv } from "./http/context.ts";

export function metricsRoutes({ settings }: Platform): Hono<HttpEnv> {
  return new Hono<HttpEnv>().get("/metrics", async (c) => {
    if (!settings.metricsToken) throw new OperationError("not_found", "Metrics are off. Set HEDDLE_METRICS_TOKEN.");
    if (hashToken(c.req.header("authorization") ?? "") !== hashToken(`Bearer ${settings.metricsToken}`)) {
      throw new OperationError("unauthenticated", "Send HEDDLE_METRICS_TOKEN as a bearer token.");
    }
    const { contentType, text } = await metricsText();
    return c.body(text, 200, { "content-type": contentType });
  });
}
