import type { Diagnostic } from "@heddle/language";
import { callOperation, type OperationError, parseStrictly, type Platform, type Principal } from "@heddle/platform";
import {
  type CallToolResult,
  createMcpHandler,
  ProtocolError,
  ProtocolErrorCode,
  Server,
} from "@modelcontextprotocol/server";
import manifest from "../../package.json" with { type: "json" };
import { toRefusal } from "../http/reply.ts";
import { offerGuide } from "./guide.ts";
import { asText, briefDiagnostics } from "./present.ts";
import type { ToolContext } from "./tool.ts";
import { findTool, listedTools } from "./tools.ts";

export { scopeNeeded } from "./tools.ts";

export type McpHandler = (request: Request, message: unknown, principal: Principal) => Promise<Response>;

const INSTRUCTIONS =
  "Heddle runs durable workflows over this workspace's connected systems. Call get_guide before writing or changing one. " +
  "Ask the user for recipients, channels, times and thresholds that they have not given; never invent them. " +
  "Check and rehearse before you publish.";

const WHERE_IDS_ARE =
  "A name is not an id. Ids come from list_workflows and list_runs, and versions from the operation workflows.versions.";

/** Serves the 2026 protocol and the 2025 one, both without sessions. */
export function createHandler(platform: Platform): McpHandler {
  const handler = createMcpHandler(({ authInfo }) => createServer(platform, authInfo?.extra?.principal as Principal), {
    onerror: (error) => platform.log.debug({ err: error }, "An MCP request was refused"),
  });
  platform.onClose(() => handler.close());
  return (request, parsedBody, principal) =>
    handler.fetch(request, {
      parsedBody,
      authInfo: { token: "", clientId: principal.userId, scopes: principal.scopes, extra: { principal } },
    });
}

function createServer(platform: Platform, principal: Principal): Server {
  const server = new Server(
    { name: "heddle", title: "Heddle", version: manifest.version },
    { capabilities: { tools: {}, resources: {}, prompts: {} }, instructions: INSTRUCTIONS },
  );
  const context: ToolContext = {
    principal,
    call: (name, input) => callOperation(platform, principal, name, input),
    link: (path) => platform.settings.publicUrl + path,
  };

  offerGuide(server);
  server.setRequestHandler("tools/list", () => ({ tools: listedTools }));
  server.setRequestHandler("tools/call", async ({ params }): Promise<CallToolResult> => {
    const tool = findTool(params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, "There is no such tool. List the tools again.");
    try {
      const result = await tool.run(context, parseStrictly(tool.input, params.arguments ?? {}));
      return { content: [{ type: "text", text: asText(result) }] };
    } catch (error) {
      return { isError: true, content: [{ type: "text", text: asText(briefError(toRefusal(platform, error))) }] };
    }
  });
  return server;
}

function briefError({ code, message, details }: OperationError): object {
  const diagnostics = details?.diagnostics as Diagnostic[] | undefined;
  const next = code === "not_found" && /\bid\b/.test(message) ? WHERE_IDS_ARE : undefined;
  return { error: { code, message, diagnostics: diagnostics && briefDiagnostics(diagnostics) }, next };
}
