import { once } from "node:events";
import { Agent, createServer, request } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const agent = new Agent({ keepAlive: true });

export type Reply = { code: number; runId: string; status?: string; output?: unknown };

export function post(url: string, body: unknown, headers: Record<string, string> = {}): Promise<Reply> {
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", agent, headers: { "content-type": "application/json", ...headers } }, (reply) =>
      text(reply)
        .then((answer) => ({ ...JSON.parse(answer), code: reply.statusCode }))
        .then(resolve, reject),
    )
      .on("error", reject)
      .end(JSON.stringify(body));
  });
}

export async function inParallel(
  count: number,
  width: number,
  work: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  await Promise.all(
    Array.from({ length: width }, async () => {
      while (next < count) await work(next++);
    }),
  );
}

/** Echoes each body, after `?ms=`, and tells `onRequest` as it arrives. */
export async function startEcho(onRequest: (path: string, body: string) => void = () => {}) {
  const server = createServer(async (incoming, response) => {
    const body = await text(incoming).catch(() => undefined);
    if (body === undefined) return;
    const [path, ms] = incoming.url!.split("?ms=");
    onRequest(path!, body);
    if (ms) await sleep(Number(ms));
    response.setHeader("content-type", "application/json").end(body);
  });
  server.keepAliveTimeout = 120_000;
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    host,
    /** The code of a step that posts to it. */
    step: (path: string, body: string) =>
      `await http.request({ method: "POST", url: "http://${host}${path}", body: ${body} })`,
    close: () => server.close().closeAllConnections(),
  };
}
