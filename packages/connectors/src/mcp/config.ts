import { z } from "zod";
import { secret, webAddress } from "../kit/index.ts";

export const mcpConfig = z
  .object({
    url: webAddress().meta({ title: "Server address", description: "Such as https://example.com/mcp." }).optional(),
    command: z
      .string()
      .meta({ title: "Or a local server", description: "One of those that the operator has set up." })
      .optional(),
    token: secret("Bearer token", "Leave it empty if the server is open, or signs you in with OAuth.").optional(),
    tokenHeader: z
      .string()
      .trim()
      .regex(/^[\w-]+$/, "Give a header's name, such as X-API-Key")
      .meta({
        title: "Header for the token",
        description: "Only if it is an API key with a header of its own.",
        "x-advanced": true,
      })
      .optional(),
    clientId: z
      .string()
      .trim()
      .meta({
        title: "OAuth client ID",
        description: "Only if the server does not register clients itself.",
        "x-advanced": true,
      })
      .optional(),
    clientSecret: secret("OAuth client secret").meta({ "x-advanced": true }).optional(),
  })
  .refine((config) => Boolean(config.url) !== Boolean(config.command), {
    path: ["url"],
    error: "Give either an address or a local server",
  });

export type McpConfig = z.output<typeof mcpConfig>;
