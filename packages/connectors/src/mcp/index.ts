import { defineConnector } from "../kit/index.ts";
import { prose } from "../sources/names.ts";
import { mcpConfig } from "./config.ts";
import type { McpSession } from "./session.ts";

async function listTools(session: McpSession, signal: AbortSignal): Promise<unknown[]> {
  return (await import("./list-tools.ts")).listTools(session, signal);
}

export const mcp = defineConnector({
  name: "mcp",
  title: "MCP server",
  description: "Use the tools of any Model Context Protocol server as steps.",
  connection: "source",
  config: mcpConfig,
  // Often enough that the client stays open, and so hears the server announce changes.
  refreshMs: 5 * 60_000,
  async oauth(config, context) {
    if (!config.url || config.token) return undefined;
    return (await import("./oauth.ts")).discoverOAuth(config, config.url, context);
  },
  client: async (context): Promise<McpSession> => (await import("./session.ts")).openSession(context),
  close: (session) => session.close(),
  async test(session, signal) {
    const { length } = await listTools(session, signal);
    const server = await session.use(async (client) => client.getServerVersion());
    return `Reached ${prose(server?.title ?? server?.name, 100) ?? "the server"}, which has ${length} ${length === 1 ? "tool" : "tools"}`;
  },
  steps: [],
  discover: async (session, signal) =>
    (await import("./import-tools.ts")).importTools(await listTools(session, signal)),
  runDiscovered: async (session, step, input, { signal }) =>
    (await import("./call-tool.ts")).callTool(session, step, input, signal),
});
