import { request } from "node:http";
import { serveLocally } from "../platform/local-server.ts";

/** The conformance suite sends no credentials, so this proxy adds a key and changes nothing else. */
export function proxyWithKey(url: string, token: string) {
  return serveLocally((incoming, outgoing) => {
    const headers = [...incoming.rawHeaders, "authorization", `Bearer ${token}`];
    const upstream = request(url, { method: incoming.method, path: incoming.url, headers }, (reply) => {
      outgoing.writeHead(reply.statusCode!, reply.headers).flushHeaders();
      reply.pipe(outgoing);
    });
    upstream.on("error", () => outgoing.destroy());
    outgoing.on("close", () => upstream.destroy());
    incoming.pipe(upstream);
  });
}
