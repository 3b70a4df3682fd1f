import { OperationError, type Platform } from "@heddle/platform";
import { Hono } from "hono";
import { healthRoutes } from "./health.ts";
import type { HttpEnv } from "./http/context.ts";
import { errorReply, toRefusal } from "./http/reply.ts";
import { metricsRoutes } from "./metrics.ts";
import { restRoutes } from "./rest/routes.ts";

export type ServerRole = "web" | "worker";

export function createApp(platform: Platform, roles: ServerRole[]): Hono<HttpEnv> {
  const app = new Hono<HttpEnv>();
  app.onError((error) => errorReply(toRefusal(platform, error)));
  app.route("/", healthRoutes(platform));
  app.route("/", metricsRoutes(platform));
  if (!roles.includes("web")) return app;

  // One line for each group of routes.
  app.route("/api", restRoutes(platform));

  app.all("/api/*", () => {
    throw new OperationError("not_found", "There is nothing at this method and address. See /api/openapi.json.");
  });
  return app;
}
