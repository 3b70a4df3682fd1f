import { isIP } from "node:net";
import { Agent, buildConnector, type Dispatcher } from "undici";
import { StepError } from "../kit/step-error.ts";
import type { Endpoint } from "./guard.ts";

const CONNECT_TIMEOUT_MS = 10_000;
/** Callers end calls through their signals. This only catches one that passed none. */
const SILENCE_TIMEOUT_MS = 15 * 60_000;

function connectFailure(host: string, error: NodeJS.ErrnoException): StepError {
  const reason = error.code === "ECONNREFUSED" ? "nothing is listening there" : error.message || error.code;
  const lasting = /CERT|SSL|SIGNATURE/.test(error.code ?? "");
  return new StepError(lasting ? "refused" : "not-applied", `Could not connect to ${host}: ${reason}.`, {
    cause: error,
  });
}

/** Each socket goes to the very addresses that were checked, so a second DNS answer cannot move it. */
export function createDispatcher(permitted: (host: string, port: number) => Promise<Endpoint[]>): Dispatcher {
  return new Agent({
    headersTimeout: SILENCE_TIMEOUT_MS,
    bodyTimeout: SILENCE_TIMEOUT_MS,
    connect(options, done) {
      const port = Number(options.port) || (options.protocol === "https:" ? 443 : 80);
      permitted(options.hostname, port)
        .then((endpoints) => {
          const pinned = endpoints.map(({ address }) => ({ address, family: isIP(address) }));
          const connect = buildConnector({
            timeout: CONNECT_TIMEOUT_MS,
            autoSelectFamily: true,
            lookup: (_host, _options, found) => found(null, pinned),
          });
          connect({ ...options, port: String(endpoints[0]!.port) }, (error, socket) => {
            if (error) done(connectFailure(`${options.hostname}:${port}`, error), null);
            else done(null, socket);
          });
        })
        .catch((error: Error) => done(error, null));
    },
  });
}
