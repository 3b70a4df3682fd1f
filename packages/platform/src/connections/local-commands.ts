import { z } from "zod";

const EXAMPLE =
  'expected JSON such as {"files": ["npx", "-y", "@modelcontextprotocol/server-filesystem", "/srv/reports"]}';

const command = z.union(
  [
    z.tuple([z.string()], z.string()).transform(([program, ...args]) => ({ command: program, args })),
    z.object({
      command: z.string(),
      args: z.array(z.string()).default([]),
      env: z.record(z.string(), z.string()).optional(),
    }),
  ],
  { error: EXAMPLE },
);

function parseOrKeep(text: unknown): unknown {
  try {
    return JSON.parse(String(text));
  } catch {
    return text;
  }
}

/** The operator's list of local MCP servers. A tenant chooses a name from it, and can add nothing to the command. */
export const localCommands = z.preprocess(parseOrKeep, z.record(z.string(), command, { error: EXAMPLE })).default({});
