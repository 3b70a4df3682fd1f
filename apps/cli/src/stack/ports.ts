import { once } from "node:events";
import net from "node:net";
import { Failure } from "../failure.ts";

async function tryListening(host: string, port: number): Promise<number> {
  const server = net.createServer().listen(port, host);
  await once(server, "listening");
  const bound = (server.address() as net.AddressInfo).port;
  await once(server.close(), "close");
  return bound;
}

export function freePort(): Promise<number> {
  return tryListening("127.0.0.1", 0);
}

export async function requirePort(host: string, port: number): Promise<void> {
  await tryListening(host, port).catch((error: NodeJS.ErrnoException) => {
    throw new Failure(
      error.code === "EADDRINUSE"
        ? `Port ${port} is in use: stop the program that holds it, or pass another with --port.`
        : `Heddle cannot listen on ${host}:${port} (${error.code}): pass another --host or --port.`,
    );
  });
}
