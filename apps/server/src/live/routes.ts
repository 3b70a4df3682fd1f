import { stringifyJson } from "@heddle/language/values/json";
import { OperationError, parseInput, perPlatform, type Platform, type Principal } from "@heddle/platform";
import { authorizeTopics, topicList } from "@heddle/platform/events/topics";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { z } from "zod";
import { authenticate } from "../auth/authenticate.ts";
import type { HttpContext, HttpEnv } from "../http/context.ts";
import { shutdownSignal } from "../shutdown.ts";

const MAX_STREAMS = 100;
const MAX_UNSENT_BYTES = 1024 * 1024;
const RECHECK_MS = 20_000;

const query = z.object({ topics: topicList });
const openStreams = perPlatform(() => new Map<string, number>());

export function liveRoutes(platform: Platform): Hono<HttpEnv> {
  return new Hono<HttpEnv>().get("/events", async (c) => {
    const admit = async (): Promise<{ principal: Principal; topics: string[] }> => {
      const principal = await authenticate(platform, c);
      const { topics } = parseInput(query, { topics: c.req.query("topics")?.split(",") });
      await authorizeTopics(platform, principal, topics);
      return { principal, topics };
    };
    const { principal, topics } = await admit();
    stream(platform, c, principal, topics, admit);
    return RESPONSE_ALREADY_SENT;
  });
}

function stream(
  platform: Platform,
  c: HttpContext,
  who: Principal,
  topics: string[],
  admit: () => Promise<unknown>,
): void {
  const { outgoing } = c.env;
  const counts = openStreams(platform);
  const shutdown = shutdownSignal(platform);
  if (outgoing.destroyed) return;
  if (shutdown.aborted) throw new OperationError("unavailable", "The server is stopping. Connect again in a moment.");
  if ((counts.get(who.userId) ?? 0) >= MAX_STREAMS) {
    throw new OperationError("rate_limited", `You have ${MAX_STREAMS} event streams open. Close one first.`);
  }
  counts.set(who.userId, (counts.get(who.userId) ?? 0) + 1);

  const end = (): void => void outgoing.end();
  const write = (text: string): void => {
    // A reader that has fallen behind reconnects and refetches, which costs less than holding its backlog.
    if (outgoing.writableLength > MAX_UNSENT_BYTES) outgoing.destroy();
    else if (!outgoing.writableEnded) outgoing.write(text);
  };
  const recheck = (): void => void admit().then(() => write(": alive\n\n"), end);

  outgoing.writeHead(200, {
    "content-type": "text/event-stream",
    "cache-control": "no-store",
    "x-accel-buffering": "no",
  });
  write(": open\n\n");
  const stops = [
    ...[...new Set(topics)].map((topic) =>
      platform.events.subscribe(who.tenantId, topic, (event) => write(`data: ${stringifyJson(event)}\n\n`)),
    ),
    platform.events.subscribe(who.tenantId, "access", recheck),
  ];
  const timer = setInterval(recheck, RECHECK_MS);
  shutdown.addEventListener("abort", end);

  outgoing.once("close", () => {
    for (const stop of stops) stop();
    clearInterval(timer);
    shutdown.removeEventListener("abort", end);
    const left = counts.get(who.userId)! - 1;
    if (left > 0) counts.set(who.userId, left);
    else counts.delete(who.userId);
  });
}
