import { setTimeout as sleep } from "node:timers/promises";
import {
  Client,
  ProtocolError,
  SdkHttpError,
  SSEClientTransport,
  StreamableHTTPClientTransport,
  type Transport,
} from "@modelcontextprotocol/client";
import {
  type ClientContext,
  errorDetail,
  findStepError,
  MAX_REPLY_BYTES,
  statusError,
  StepError,
  toStepError,
} from "../kit/index.ts";
import { markIntegers } from "./big-integers.ts";
import type { McpConfig } from "./config.ts";

export const SERVICE = "The MCP server";
export const CONNECT_TIMEOUT_MS = 20_000;
const PROBE_TIMEOUT_MS = 8000;
const INTERNAL_ERROR = -32603;

/** `auto` asks the server which protocol it speaks. `sse` is the transport of 2024. */
export type Dialect = "auto" | "legacy" | "sse";

function authorizedFetch(context: ClientContext<McpConfig>, dialect: Dialect): typeof fetch {
  const { token, tokenHeader } = context.config;
  return async (input, init) => {
    const headers = new Headers(init?.headers);
    const key = token ?? (context.hasOAuth ? (await context.token()).accessToken : undefined);
    if (token && tokenHeader) headers.set(tokenHeader, token);
    else if (key) headers.set("authorization", `Bearer ${key}`);
    const response = await context.fetch(input, { ...init, headers });
    if ([401, 429, 503].includes(response.status)) {
      throw statusError(
        SERVICE,
        response.status,
        errorDetail(await response.text()),
        response.headers.get("retry-after"),
      );
    }
    const holdsResult = dialect === "sse" ? !init?.body : String(init?.body).includes('"method":"tools/call"');
    return response.ok && holdsResult ? markIntegers(response) : response;
  };
}

async function localTransport({ host }: ClientContext<McpConfig>, name: string): Promise<Transport> {
  if (!Object.hasOwn(host.localCommands, name)) {
    throw new StepError(
      "refused",
      `The operator has set up no local MCP server called "${name}". They list them in HEDDLE_MCP_COMMANDS.`,
    );
  }
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  return new StdioClientTransport({ ...host.localCommands[name]!, stderr: "ignore", maxBufferSize: MAX_REPLY_BYTES });
}

export function classify(error: unknown): StepError {
  const known = findStepError(error);
  if (known) return known;
  if (error instanceof SdkHttpError) return statusError(SERVICE, error.status, errorDetail(error.message));
  if (!(error instanceof ProtocolError)) return toStepError("the MCP server", error);
  return new StepError(
    error.code === INTERNAL_ERROR ? "unknown" : "refused",
    `${SERVICE} said: ${errorDetail(error.message)}`,
  );
}

async function transportFor(context: ClientContext<McpConfig>, dialect: Dialect): Promise<Transport> {
  const { url, command = "" } = context.config;
  if (!url) return localTransport(context, command);
  const Http = dialect === "sse" ? SSEClientTransport : StreamableHTTPClientTransport;
  return new Http(new URL(url), { fetch: authorizedFetch(context, dialect) });
}

async function connectIn(context: ClientContext<McpConfig>, dialect: Dialect): Promise<Client> {
  const client = new Client(
    { name: "heddle", version: "0.1.0" },
    {
      logger: {},
      ...(dialect === "auto" && { versionNegotiation: { mode: "auto", probe: { timeoutMs: PROBE_TIMEOUT_MS } } }),
      listChanged: { tools: { autoRefresh: false, debounceMs: 100, onChanged: () => context.changed() } },
    },
  );
  const timer = new AbortController();
  try {
    const transport = await transportFor(context, dialect);
    // The SDK's own time-out does not cover the wait for an event stream's first event.
    await Promise.race([
      client.connect(transport, { timeout: CONNECT_TIMEOUT_MS }),
      sleep(PROBE_TIMEOUT_MS + CONNECT_TIMEOUT_MS, undefined, timer).then(() =>
        Promise.reject(new StepError("not-applied", `${SERVICE} did not answer in time.`)),
      ),
    ]);
    return client;
  } catch (error) {
    await client.close().catch(() => {});
    throw error;
  } finally {
    timer.abort();
  }
}

/** A hand-made server may crash at a method that it does not know, and one of 2024 takes no POST at its address. */
function fallbackAfter(error: unknown): Dialect | undefined {
  if (!(error instanceof SdkHttpError)) return undefined;
  return error.status >= 500 ? "legacy" : [400, 404, 405].includes(error.status) ? "sse" : undefined;
}

/** If no dialect works, the failure is that of the first. */
export async function connect(
  context: ClientContext<McpConfig>,
  dialect: Dialect,
): Promise<{ client: Client; dialect: Dialect }> {
  try {
    return { client: await connectIn(context, dialect), dialect };
  } catch (error) {
    const fallback = dialect === "auto" && fallbackAfter(error);
    const client = fallback && (await connectIn(context, fallback).catch(() => undefined));
    if (client) return { client, dialect: fallback };
    const failure = classify(error);
    throw failure.outcome === "unknown" ? new StepError("not-applied", failure.message, failure) : failure;
  }
}
