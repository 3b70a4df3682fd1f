import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

export type Service = {
  host: string;
  url: string;
  /** Each request so far, as `POST /path`. */
  requests: string[];
  stop(): void;
};

const STATUSES: Record<string, number> = { "/missing": 404, "/unsure": 502 };

/** A loopback service for HTTP steps. `/missing` refuses; `/unsure` leaves a write's outcome unknown. */
export async function startService(): Promise<Service> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const status = STATUSES[request.url ?? ""] ?? 200;
    response.writeHead(status, { "content-type": "application/json", connection: "close" });
    response.end(status === 200 ? '{"id":12345678901234567890,"state":"booked"}' : '{"error":"No such ledger."}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, requests, stop: () => void server.close() };
}
