import { once } from "node:events";
import { createServer, request as forward, type IncomingMessage } from "node:http";
import { connect, createServer as createTcpServer, type AddressInfo, type Socket } from "node:net";
import { buffer } from "node:stream/consumers";

export type Reply = { status?: number; headers?: Record<string, string>; body?: unknown };
type Seen = { line: string; headers: IncomingMessage["headers"]; body: string };

/** `hang` never passes the call on. `lose` passes it on, and drops the reply. `repeat` gives the first reply for ever. */
export type Fault = Reply | { hang(): void } | "lose" | "repeat";

/** Stands between a connector and its service, and makes the calls that match go wrong. */
export async function startProxy(upstreamPort: (path: string) => number) {
  let planned: { match: RegExp; fault: Fault } | undefined;
  let firstPath: string | undefined;
  const seen: Seen[] = [];

  const server = createServer(async (request, response) => {
    const body = await buffer(request);
    const line = `${request.method} ${request.url}`;
    seen.push({ line, headers: request.headers, body: body.toString() });
    const fault = planned?.match.test(line) ? planned.fault : undefined;
    if (fault && fault !== "repeat") planned = undefined;

    if (typeof fault === "object") {
      if ("hang" in fault) return fault.hang();
      const text = typeof fault.body === "string" ? fault.body : JSON.stringify(fault.body);
      // A JSON-RPC reply must carry its request's id.
      const answer = text?.replace('"$id"', () => JSON.stringify(JSON.parse(body.toString()).id));
      return void response
        .writeHead(fault.status ?? 200, { "content-type": "application/json", ...fault.headers })
        .end(answer);
    }
    const path = fault === "repeat" ? (firstPath ??= request.url) : request.url;
    const { "content-length": _, "transfer-encoding": __, ...headers } = request.headers;
    const sent = fault === "repeat" ? Buffer.from(seen.find((call) => planned?.match.test(call.line))!.body) : body;
    forward({ host: "127.0.0.1", port: upstreamPort(path!), path, method: request.method, headers }, (reply) => {
      if (fault === "lose") return void response.destroy();
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers));
    })
      .on("error", () => response.destroy())
      .end(sent);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    host: `127.0.0.1:${(server.address() as AddressInfo).port}`,
    seen,
    /** Forgets the calls so far, and plans what happens to the next one that matches. */
    plan(match?: RegExp, fault?: Fault) {
      planned = match && fault ? { match, fault } : undefined;
      firstPath = undefined;
      seen.length = 0;
    },
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** The same for SMTP, where a fault's `body` is the line that answers the command. */
export async function startSmtpProxy(upstreamPort: number) {
  let planned: { match: RegExp; fault: Fault } | undefined;
  const seen: Seen[] = [];
  const sockets = new Set<Socket>();

  const server = createTcpServer((client) => {
    const upstream = connect(upstreamPort, "127.0.0.1");
    for (const socket of [client, upstream]) sockets.add(socket.setNoDelay().on("error", () => undefined));
    upstream.pipe(client);
    client.on("close", () => upstream.end());
    client.on("data", (chunk) => {
      const line = chunk.toString();
      seen.push({ line, headers: {}, body: line });
      const fault = planned?.match.test(line) ? planned.fault : undefined;
      if (fault) planned = undefined;
      if (typeof fault === "object") return void ("hang" in fault ? fault.hang() : client.write(`${fault.body}\r\n`));
      if (fault === "lose")
        upstream
          .unpipe(client)
          .once("data", () => client.destroy())
          .resume();
      upstream.write(chunk);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    port: (server.address() as AddressInfo).port,
    seen,
    plan(match?: RegExp, fault?: Fault) {
      planned = match && fault ? { match, fault } : undefined;
      seen.length = 0;
    },
    close() {
      for (const socket of sockets) socket.destroy();
      server.close();
    },
  };
}
