import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import {
  createPlatform,
  listeningUrl,
  type Platform,
  type Settings,
  startMaintenance,
  startTracing,
  stopRuns,
} from "@heddle/platform";
import { getRequestListener } from "@hono/node-server";
import { createApp, type ServerRole } from "./app.ts";
import { announceShutdown, shutdownSignal } from "./shutdown.ts";
import { proxyUpgrades } from "./web/dev-proxy.ts";

export type RunningServer = { url: string; platform: Platform; stop(): Promise<void> };

const REQUEST_TIMEOUT_MS = 30_000;
const DRAIN_MS = 5000;

/** A process without the web role still listens, and answers `/healthz` only. */
export async function startServer(
  given: Settings,
  { roles = ["web", "worker"] }: { roles?: ServerRole[] } = {},
): Promise<RunningServer> {
  // Listening comes first: a busy port fails at once, and port 0 becomes a real address.
  let handle: RequestListener = (_request, response) =>
    response.writeHead(503, { "retry-after": "1" }).end("Heddle is starting. Try again in a moment.\n");
  const http = await listen(given, (request, response) => handle(request, response));
  const settings = withPort(given, (http.address() as AddressInfo).port);

  let platform: Platform | undefined;
  try {
    platform = await createPlatform(settings);
    await startTracing(platform);
    const worker = roles.includes("worker") ? await startWorker(platform) : undefined;
    const maintenance = worker && startMaintenance(platform);
    handle = getRequestListener(createApp(platform, roles).fetch);
    if (settings.webDevUrl) proxyUpgrades(http, settings.webDevUrl, shutdownSignal(platform));

    const started = platform;
    let stopping: Promise<void> | undefined;
    const stop = async (): Promise<void> => {
      announceShutdown(started);
      await Promise.all([drain(http), worker?.stop(), maintenance?.stop(), stopRuns(started)]);
      await started.close();
    };
    return { url: listeningUrl(settings.host, settings.port), platform, stop: () => (stopping ??= stop()) };
  } catch (error) {
    await Promise.all([drain(http), platform?.close()]);
    throw error;
  }
}

async function startWorker(platform: Platform): Promise<{ stop(): Promise<void> }> {
  return (await import("@heddle/temporal")).startWorker(platform);
}

async function listen({ host, port }: Settings, handle: RequestListener): Promise<Server> {
  const http = createServer(
    {
      requestTimeout: REQUEST_TIMEOUT_MS,
      headersTimeout: REQUEST_TIMEOUT_MS,
      connectionsCheckingInterval: 5000,
      // Longer than a proxy's own, so that it never reuses a connection that we are closing.
      keepAliveTimeout: 75_000,
    },
    handle,
  );
  try {
    await once(http.listen(port, host), "listening");
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "EADDRINUSE") throw cause;
    throw new Error(`Port ${port} is in use. Stop what holds it, or choose another with --port.`, { cause });
  }
  return http;
}

function withPort(settings: Settings, port: number): Settings {
  const followsPort = settings.publicUrl === listeningUrl(settings.host, settings.port);
  return { ...settings, port, publicUrl: followsPort ? listeningUrl(settings.host, port) : settings.publicUrl };
}

async function drain(http: Server): Promise<void> {
  const closed = once(http.close(), "close");
  const closeIdle = setInterval(() => http.closeIdleConnections(), 25);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  clearInterval(closeIdle);
  http.closeAllConnections();
}
