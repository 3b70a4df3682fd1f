import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import type { Dispatcher } from "undici";
import { StepError } from "../kit/step-error.ts";
import { allowKey, classifyAddress, normalizeHost, permittedAddresses } from "./classify.ts";
import { fetchThrough } from "./fetch.ts";
import { type OutboundReply, type OutboundRequest, send } from "./request.ts";

/** The one way out to an address that a tenant chose. */
export type Guard = {
  /** Follows redirects, drops credentials when they leave the host, and throws only `StepError`s. */
  request(request: OutboundRequest): Promise<OutboundReply>;
  fetch: typeof fetch;
  /** A `fetch` with another cap on a reply's size. */
  fetchUpTo(maxBytes: number): typeof fetch;
  /** Where to connect, for protocols other than HTTP. */
  resolveHost(host: string, port: number): Promise<Endpoint>;
  /** Opens one more `host:port`. */
  allow(hostPort: string): void;
  close(): Promise<void>;
};

export type Endpoint = { address: string; port: number };

export type GuardOptions = {
  allowHosts: readonly string[];
  /** Names that stand for a server of Heddle's own, such as the demo company. Only that server's port opens. */
  aliases?: Record<string, (port: number) => Promise<Endpoint>>;
  resolve?: (host: string) => Promise<string[]>;
};

async function resolveWithDns(host: string): Promise<string[]> {
  return (await lookup(host, { all: true, order: "ipv4first" })).map((found) => found.address);
}

export function createGuard({ allowHosts, aliases = {}, resolve = resolveWithDns }: GuardOptions): Guard {
  const allowed = new Set(allowHosts.map(allowKey));
  let dispatcher: Promise<Dispatcher> | undefined;

  async function permitted(spelling: string, port: number): Promise<Endpoint[]> {
    const host = normalizeHost(spelling);
    if (Object.hasOwn(aliases, host)) return [await aliases[host]!(port)];
    const found = isIP(host)
      ? [host]
      : await resolve(host).catch((cause: unknown) => {
          throw new StepError("not-applied", `The host ${host} could not be found. Check the address.`, { cause });
        });
    const addresses = permittedAddresses(host, port, found, allowed);
    if (addresses.length) return addresses.map((address) => ({ address, port }));
    throw new StepError(
      "refused",
      `${host} is a ${classifyAddress(found[0] ?? "")} address, which Heddle does not call. ` +
        `The operator can allow it by adding ${host.includes(":") ? `[${host}]` : host}:${port} to HEDDLE_ALLOW_HOSTS.`,
    );
  }

  async function request(outbound: OutboundRequest): Promise<OutboundReply> {
    dispatcher ??= import("./dispatcher.ts").then((module) => module.createDispatcher(permitted));
    return send(await dispatcher, outbound);
  }

  return {
    request,
    fetch: fetchThrough(request),
    fetchUpTo: (maxBytes) => fetchThrough(request, maxBytes),
    resolveHost: async (host, port) => (await permitted(host, port))[0]!,
    allow: (hostPort) => void allowed.add(allowKey(hostPort)),
    close: async () => (await dispatcher)?.destroy(),
  };
}
