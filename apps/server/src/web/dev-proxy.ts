import { request, type Server } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import type { HttpContext } from "../http/context.ts";

export function proxyToDevServer(c: HttpContext, devUrl: string): Response {
  const { incoming, outgoing } = c.env;
  const { method, url: path, headers } = incoming;
  const upstream = request(devUrl, { method, path, headers }, (reply) => {
    reply.pipe(outgoing.writeHead(reply.statusCode ?? 502, reply.headers));
  });
  upstream.on("error", () => {
    if (!outgoing.headersSent) outgoing.writeHead(502);
    outgoing.end(`Nothing answers at ${devUrl}. Start \`next dev\` there, or unset HEDDLE_WEB_DEV_URL.\n`);
  });
  outgoing.on("close", () => upstream.destroy());
  incoming.pipe(upstream);
  return RESPONSE_ALREADY_SENT;
}

/** Hot reloading talks over a WebSocket. */
export function proxyUpgrades(http: Server, devUrl: string, signal: AbortSignal): void {
  const { hostname, port } = new URL(devUrl);
  http.on("upgrade", ({ method, url, headers }, socket, head) => {
    const upstream = connect({ host: hostname, port: Number(port), signal });
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    upstream.write(`${method} ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    upstream.write(head);
    pipeline(socket, upstream, socket, () => socket.destroy());
  });
}
