import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { createSmtpServer } from "./mail/smtp.ts";
import type { Companies } from "./store.ts";
import { systems } from "./systems.ts";

export type DemoServers = { httpPort: number; smtpPort: number; close(): Promise<void> };

const MAX_BODY_BYTES = 2 * 1024 * 1024;

function createApp(companies: Companies): Hono {
  return new Hono().use(bodyLimit({ maxSize: MAX_BODY_BYTES })).all("/:company/:system/*", async (c) => {
    const { company: id, system: name } = c.req.param();
    const routes = systems.find((system) => system.name === name)?.routes;
    if (!routes) return c.notFound();

    const { origin } = new URL(c.req.url);
    const base = `${origin}/${id}/${name}`;
    // The body is read first, so that a slow sender does not hold the company.
    const body = await c.req.arrayBuffer();
    const request = new Request(origin + c.req.url.slice(base.length), {
      method: c.req.method,
      headers: c.req.raw.headers,
      body: body.byteLength > 0 ? body : undefined,
    });
    const response = await companies.open(id, async (company) => routes.fetch(request, { company, base }));
    return response ?? c.text("This demo company has been switched off.", 404);
  });
}

/** Serves every company's stand-ins, on two loopback ports that the system picks. */
export async function startDemoServers(companies: Companies): Promise<DemoServers> {
  const listener = getRequestListener(createApp(companies).fetch, { overrideGlobalObjects: false });
  const http = createServer(listener).listen(0, "127.0.0.1").unref();
  // Closing an idle socket just as a client reuses it would leave the outcome of a write unknown.
  http.keepAliveTimeout = 120_000;
  const mail = createSmtpServer(companies);
  const smtp = mail.listen(0, "127.0.0.1").unref();
  await Promise.all([once(http, "listening"), once(smtp, "listening")]);
  return {
    httpPort: (http.address() as AddressInfo).port,
    smtpPort: (smtp.address() as AddressInfo).port,
    async close() {
      http.close();
      http.closeAllConnections();
      await new Promise<void>((resolve) => mail.close(resolve));
    },
  };
}
