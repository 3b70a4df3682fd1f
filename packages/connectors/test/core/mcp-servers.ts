import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { Server as OldServer } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { serve } from "./support.ts";

const INFO = [{ name: "test", version: "1" }, { capabilities: { tools: { listChanged: true } } }];

function handlers(tools, calls) {
  return {
    list: () => ({
      tools: tools.map(({ answer: _answer, ...tool }) => ({ inputSchema: { type: "object" }, ...tool })),
    }),
    call({ params }) {
      calls.push(params);
      return (
        tools.find((tool) => tool.name === params.name).answer?.(params.arguments) ?? {
          content: [{ type: "text", text: "done" }],
        }
      );
    },
  };
}

/** The 2025 protocol, with sessions, from the official SDK's version 1. `gate` may answer a request first. */
export async function oldServer(t, tools, gate = () => undefined) {
  const calls = [];
  const sessions = new Map();
  const { list, call } = handlers(tools, calls);
  const http = await serve(t, async (seen, response, request) => {
    const id = seen.headers["mcp-session-id"];
    const early = gate(seen) ?? (id && !sessions.has(id) ? { status: 404, json: {} } : undefined);
    if (early) return early;
    let transport = sessions.get(id)?.transport;
    if (!transport) {
      const server = new OldServer(...INFO);
      server.setRequestHandler(ListToolsRequestSchema, list);
      server.setRequestHandler(CallToolRequestSchema, call);
      transport = new StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (made) => sessions.set(made, server),
      });
      await server.connect(transport);
    }
    await transport.handleRequest(request, response, seen.body ? JSON.parse(seen.body) : undefined);
  });
  const announce = () => Promise.allSettled([...sessions.values()].map((server) => server.sendToolListChanged()));
  return { ...http, calls, announce, forgetSessions: () => sessions.clear() };
}

/** The 2026 protocol only, from the official SDK's version 2. */
export async function newServer(t, tools) {
  const calls = [];
  const { list, call } = handlers(tools, calls);
  const handler = createMcpHandler(
    () => {
      const server = new Server(...INFO);
      server.setRequestHandler("tools/list", list);
      server.setRequestHandler("tools/call", call);
      return server;
    },
    { legacy: "reject" },
  );
  const http = await serve(t, async ({ method, headers, body }, response) => {
    const reply = await handler.fetch(
      new Request("http://127.0.0.1/mcp", { method, headers, body: body || undefined }),
    );
    response.writeHead(reply.status, Object.fromEntries(reply.headers));
    if (reply.body) Readable.fromWeb(reply.body).pipe(response);
    else response.end();
  });
  t.after(() => handler.close());
  return { ...http, calls, announce: () => handler.notify.toolsChanged() };
}
