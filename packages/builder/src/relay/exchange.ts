import { z } from "zod";

/** What a model answers. The fields after `calls` stage failures, for tests. */
export const replySchema = z.strictObject({
  text: z.string().optional(),
  calls: z.array(z.strictObject({ name: z.string(), arguments: z.record(z.string(), z.unknown()) })).optional(),
  refusal: z.string().optional(),
  /** Ends the reply as if it had hit the token limit. */
  cutOff: z.boolean().optional(),
  /** Closes the connection halfway through. */
  dies: z.boolean().optional(),
  /** Sends all of its content and never ends. */
  stalls: z.boolean().optional(),
  status: z.int().optional(),
});

export type Reply = z.infer<typeof replySchema>;

const content = z
  .union([z.string(), z.array(z.looseObject({ text: z.string().optional() })), z.null()])
  .optional()
  .transform((given) => (Array.isArray(given) ? given.map(({ text }) => text ?? "").join("") : (given ?? "")));

export const requestSchema = z.looseObject({
  model: z.string(),
  stream: z.boolean().optional(),
  messages: z.array(
    z.looseObject({
      role: z.string(),
      content,
      tool_calls: z
        .array(z.looseObject({ function: z.object({ name: z.string(), arguments: z.string() }) }))
        .optional(),
    }),
  ),
  tools: z
    .array(
      z.looseObject({
        function: z.looseObject({ name: z.string(), description: z.string().optional(), parameters: z.unknown() }),
      }),
    )
    .optional(),
});

export type RelayRequest = {
  /** Tells one agent's requests from another's: the name of its first tool, or `text`. */
  kind: string;
  /** The whole request, for reading. */
  text: string;
  body: z.output<typeof requestSchema>;
  /** Aborts when the caller stops waiting. */
  signal: AbortSignal;
};

export type Responder = (request: RelayRequest) => Reply | Promise<Reply>;

const HEADINGS: Record<string, string> = {
  system: "Instructions",
  user: "Input",
  assistant: "Your earlier reply",
  tool: "Tool result",
};

export function describeRequest({ messages, tools = [] }: RelayRequest["body"]): string {
  const sections = messages.map(({ role, content: text, tool_calls: calls = [] }) =>
    [
      `# ${HEADINGS[role] ?? role}`,
      text,
      ...calls.map((call) => `Called ${call.function.name}: ${call.function.arguments}`),
    ]
      .filter(Boolean)
      .join("\n\n"),
  );
  const toolList = tools.map(
    ({ function: tool }) => `## ${tool.name}\n${tool.description ?? ""}\n${JSON.stringify(tool.parameters)}`,
  );
  if (toolList.length > 0) sections.splice(1, 0, ["# Tools", ...toolList].join("\n\n"));
  return sections.join("\n\n");
}
