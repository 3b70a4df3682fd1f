import type { Platform } from "@heddle/platform";
import { Hono } from "hono";
import type { HttpEnv } from "./http/context.ts";
import { jsonReply } from "./http/reply.ts";

const PROBE_MS = 2000;

/** 200 while workflows can run: both Postgres and Temporal answer. */
export function healthRoutes({ db, temporal }: Platform): Hono<HttpEnv> {
  return new Hono<HttpEnv>().get("/healthz", async () => {
    const [postgres, engine] = await Promise.all([
      answers(db.systemPool.query("SELECT 1")),
      answers(
        temporal.connection.withDeadline(Date.now() + PROBE_MS, () => temporal.workflowService.getSystemInfo({})),
      ),
    ]);
    const ok = postgres && engine;
    return jsonReply({ ok, postgres, temporal: engine }, ok ? 200 : 503);
  });
}

function answers(probe: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PROBE_MS, false);
    probe
      .then(
        () => resolve(true),
        () => resolve(false),
      )
      .finally(() => clearTimeout(timer));
  });
}
