import { type Client, SdkHttpError } from "@modelcontextprotocol/client";
import type { ClientContext } from "../kit/index.ts";
import type { McpConfig } from "./config.ts";
import { classify, connect, CONNECT_TIMEOUT_MS } from "./connect.ts";

/** One connection to a server, made at first use and again after it is lost. */
export type McpSession = {
  context: ClientContext<McpConfig>;
  use<Result>(work: (client: Client) => Promise<Result>): Promise<Result>;
  close(): Promise<void>;
};

export function openSession(context: ClientContext<McpConfig>): McpSession {
  let current: ReturnType<typeof connect> | undefined;

  function connected(): ReturnType<typeof connect> {
    if (current) return current;
    const attempt = (current = connect(context, "auto"));
    const forget = (): void => void (current === attempt && (current = undefined));
    attempt
      .then(({ client, dialect }) => (dialect === "sse" ? client.close() : void (client.onclose = forget)))
      .catch(forget);
    return attempt;
  }

  /** All replies share one stream, which has a size limit and cannot be resumed, so each use gets its own. */
  async function useOnce<Result>(work: (client: Client) => Promise<Result>): Promise<Result> {
    const { client } = await connect(context, "sse").catch((error: unknown) => {
      current = undefined;
      throw error;
    });
    try {
      return await work(client);
    } catch (error) {
      throw classify(error);
    } finally {
      await client.close();
    }
  }

  async function use<Result>(work: (client: Client) => Promise<Result>, renewed = false): Promise<Result> {
    const attempt = connected();
    const { client, dialect } = await attempt;
    if (dialect === "sse") return useOnce(work);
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

  return { context, use, close: async () => (await current?.catch(() => undefined))?.client.close() };
}
