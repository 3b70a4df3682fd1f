import { OperationError, type Platform } from "@heddle/platform";
import { serveFile } from "@heddle/platform/files/serve";
import { Hono } from "hono";
import { approvalRoutes } from "./approvals/routes.ts";
import { authRoutes } from "./auth/routes.ts";
import { sessionRoutes } from "./auth/session-routes.ts";
import { healthRoutes } from "./health.ts";
import type { HttpEnv } from "./http/context.ts";
import { errorReply, toRefusal } from "./http/reply.ts";
import { hookRoutes } from "./hooks/routes.ts";
import { metricsRoutes } from "./metrics.ts";
import { liveRoutes } from "./live/routes.ts";
import { mcpRoutes } from "./mcp/routes.ts";
import { restRoutes } from "./rest/routes.ts";
import { webRoutes } from "./web/routes.ts";

export type ServerRole = "web" | "worker";

export function createApp(platform: Platform, roles: ServerRole[]): Hono<HttpEnv> {
  const app = new Hono<HttpEnv>();
  app.onError((error) => errorReply(toRefusal(platform, error)));
  app.route("/", healthRoutes(platform));
  app.route("/", metricsRoutes(platform));
  if (!roles.includes("web")) return app;

  // One line for each group of routes.
  app.route("/hooks", hookRoutes(platform));
  app.route("/", authRoutes(platform));
  app.route("/approvals", approvalRoutes(platform));
  app.route("/", mcpRoutes(platform));
  app.route("/api", sessionRoutes(platform));
  app.route("/api", liveRoutes(platform));
  app.get("/files/*", (context) => serveFile(platform, context.req.raw));
  app.route("/api", restRoutes(platform));

  app.all("/api/*", () => {
    throw new OperationError("not_found", "There is nothing at this method and address. See /api/openapi.json.");
  });
  app.route("/", webRoutes(platform.settings));
  return app;
}
