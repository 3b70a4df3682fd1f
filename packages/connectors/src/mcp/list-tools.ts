import { ProtocolError } from "@modelcontextprotocol/client";
import { z } from "zod";
import { collectPages } from "../kit/index.ts";
import { SERVICE } from "./connect.ts";
import type { McpSession } from "./session.ts";

const MAX_TOOLS = 5000;

/** The SDK's own schema would refuse a whole list for one sloppy tool. */
const toolPage = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

export function listTools(session: McpSession, signal: AbortSignal): Promise<unknown[]> {
  return session.use((client) =>
    collectPages({ service: SERVICE, maxItems: MAX_TOOLS }, async (cursor) => {
      const page = await client.request({ method: "tools/list", params: cursor ? { cursor } : {} }, toolPage, {
        signal,
      });
      return { items: page.tools, next: page.nextCursor };
    }).catch((error: unknown) => {
      // Hand-made servers forget to declare their tools, so every server is asked.
      if (error instanceof ProtocolError && !client.getServerCapabilities()?.tools) return [];
      throw error;
    }),
  );
}
