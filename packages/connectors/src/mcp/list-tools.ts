import { z } from "zod";
import { collectPages } from "../kit/index.ts";
import { type McpSession, SERVICE } from "./session.ts";

const MAX_TOOLS = 5000;

/** The SDK's own schema would refuse a whole list for one sloppy tool. */
const toolPage = z.looseObject({ tools: z.array(z.unknown()), nextCursor: z.string().nullish() });

export function listTools(session: McpSession, signal: AbortSignal): Promise<unknown[]> {
  return session.use(async (client) => {
    if (!client.getServerCapabilities()?.tools) return [];
    return collectPages({ service: SERVICE, maxItems: MAX_TOOLS }, async (cursor) => {
      const page = await client.request({ method: "tools/list", params: cursor ? { cursor } : {} }, toolPage, {
        signal,
      });
      return { items: page.tools, next: page.nextCursor };
    });
  });
}
