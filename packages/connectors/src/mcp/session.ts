import {
  Client,
  ProtocolError,
  SdkHttpError,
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
const CONNECT_TIMEOUT_MS = 20_000;
const PROBE_TIMEOUT_MS = 8000;
const INTERNAL_ERROR = -32603;

/** One connection to a server, made at first use and again after it is lost. */
export type McpSession = {
  context: ClientContext<McpConfig>;
  use<Result>(work: (client: Client) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
};

function httpTransport(context: ClientContext<McpConfig>, url: string): Transport {
  return new StreamableHTTPClientTransport(new URL(url), {
    async fetch(input, init) {
      const headers = new Headers(init?.headers);
      const bearer = context.config.token ?? (context.hasOAuth ? (await context.token()).accessToken : undefined);
      if (bearer) headers.set("authorization", `Bearer ${bearer}`);
      const response = await context.fetch(input, { ...init, headers });
      if ([401, 429, 503].includes(response.status)) {
        throw statusError(
          SERVICE,
          response.status,
          errorDetail(await response.text()),
          response.headers.get("retry-after"),
        );
      }
      return response.ok && String(init?.body).includes('"method":"tools/call"') ? markIntegers(response) : response;
    },
  });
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

function classify(error: unknown): StepError {
  const known = findStepError(error);
  if (known) return known;
  if (error instanceof SdkHttpError) return statusError(SERVICE, error.status, errorDetail(error.message));
  if (!(error instanceof ProtocolError)) return toStepError("the MCP server", error);
  return new StepError(
    error.code === INTERNAL_ERROR ? "unknown" : "refused",
    `${SERVICE} said: ${errorDetail(error.message)}`,
  );
}

async function connect(context: ClientContext<McpConfig>): Promise<Client> {
  const { url, command = "" } = context.config;
  const client = new Client(
    { name: "heddle", version: "0.1.0" },
    {
      logger: {},
      versionNegotiation: { mode: "auto", probe: { timeoutMs: PROBE_TIMEOUT_MS } },
      listChanged: { tools: { autoRefresh: false, debounceMs: 100, onChanged: () => context.changed() } },
    },
  );
  try {
    await client.connect(url ? httpTransport(context, url) : await localTransport(context, command), {
      timeout: CONNECT_TIMEOUT_MS,
    });
    return client;
  } catch (error) {
    await client.close().catch(() => {});
    const failure = classify(error);
    throw failure.outcome === "unknown" ? new StepError("not-applied", failure.message, failure) : failure;
  }
}

export function openSession(context: ClientContext<McpConfig>): McpSession {
  let current: Promise<Client> | undefined;

  function connected(): Promise<Client> {
    if (current) return current;
    const attempt = (current = connect(context));
    const forget = (): void => void (current === attempt && (current = undefined));
    attempt.then((client) => (client.onclose = forget), forget);
    return attempt;
  }

  async function use<Result>(work: (client: Client) => Promise<Result>, renewed = false): Promise<Result> {
    const attempt = connected();
    const client = await attempt;
    try {
      return await work(client);
    } catch (error) {
      // A restarted server turns the old session away unread: with 404 by the specification, with 400 in practice.
      const expired = error instanceof SdkHttpError && [400, 404].includes(error.status) && client.transport?.sessionId;
      if (!expired || renewed) throw classify(error);
      if (current === attempt) {
        current = undefined;
        // Other calls on the old session are about to be turned away too, and closing it would hide that from them.
        setTimeout(() => void client.close().catch(() => {}), CONNECT_TIMEOUT_MS).unref();
        context.changed();
      }
      return use(work, true);
    }
  }

  return { context, use, close: async () => (await current?.catch(() => undefined))?.close() };
}
