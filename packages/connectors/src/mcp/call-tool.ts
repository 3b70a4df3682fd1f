import type { Json, JsonObject, StepEntry } from "@heddle/language";
import { validateValue } from "@heddle/language/values/validate";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
import { z } from "zod";
import {
  errorDetail,
  type HostServices,
  isDeeperThan,
  MAX_REPLY_DEPTH,
  StepError,
  tryParseReply,
} from "../kit/index.ts";
import { mayBeRounded, restoreIntegers, withRawIntegers } from "./big-integers.ts";
import type { ToolState } from "./import-tools.ts";
import type { McpSession } from "./session.ts";

/** The step's own time-out ends the call, so the SDK's must not come first. */
const NO_TIMEOUT_MS = 2 ** 31 - 1;

/** Older servers write `null` for what they leave out, which the SDK's own schema refuses after the tool has run. */
const lenientResult = z
  .looseObject({
    content: z.array(z.looseObject({ type: z.string() })).nullish(),
    structuredContent: z.unknown().optional(),
    isError: z.boolean().nullish(),
  })
  .refine(({ content, structuredContent, isError }) => content ?? structuredContent ?? isError, "It holds no content")
  .transform(
    (result) =>
      ({
        ...result,
        content: result.content ?? [],
        structuredContent: result.structuredContent ?? undefined,
      }) as CallToolResult,
  );

function textsOf(result: CallToolResult): string[] {
  return result.content.flatMap((block) => {
    if (block.type === "text") return block.text;
    if (block.type === "resource_link") return block.uri;
    return block.type === "resource" && "text" in block.resource ? block.resource.text : [];
  });
}

function parseText(text: string): Json | undefined {
  return /^\s*[[{]/.test(text) ? tryParseReply(text) : undefined;
}

/** Python's SDK sends a list as one block for each item. */
function parseEach(texts: string[]): Json | undefined {
  const items = texts.map(parseText);
  return items.length > 1 && items.every((item) => item !== undefined) ? items : undefined;
}

async function storeFiles(result: CallToolResult, host: HostServices): Promise<Json[]> {
  const blobs = result.content.flatMap((block) => {
    if (block.type === "image" || block.type === "audio") return { data: block.data, mediaType: block.mimeType };
    if (block.type !== "resource" || !("blob" in block.resource)) return [];
    return { data: block.resource.blob, mediaType: block.resource.mimeType ?? "application/octet-stream" };
  });
  return Promise.all(
    blobs.map(async ({ data, mediaType }) => ({
      ...(await host.files.save({
        name: `file.${mediaType.split("/")[1]}`,
        mediaType,
        bytes: Buffer.from(data, "base64"),
      })),
      mediaType,
    })),
  );
}

/** The structured content; else the text, parsed if it is JSON; with `files` beside it if there are any. */
async function outputOf(result: CallToolResult, host: HostServices): Promise<Json> {
  const texts = textsOf(result);
  const text = texts.join("\n");
  const parsed = (): Json | undefined => parseText(text);
  const structured = result.structuredContent as Json | undefined;
  if (structured === undefined) {
    const files = await storeFiles(result, host);
    return files.length ? { text, files } : (parsed() ?? parseEach(texts) ?? text);
  }
  if (isDeeperThan(structured, MAX_REPLY_DEPTH))
    throw new StepError("refused", `The reply is nested more than ${MAX_REPLY_DEPTH} levels deep.`);
  const hasExactCopy =
    mayBeRounded(structured) &&
    parsed() !== undefined &&
    JSON.stringify(JSON.parse(text)) === JSON.stringify(structured);
  return hasExactCopy ? parsed()! : restoreIntegers(structured);
}

export async function callTool(
  session: McpSession,
  step: StepEntry,
  input: JsonObject,
  signal: AbortSignal,
): Promise<Json> {
  const tool = (session.context.discovered as ToolState)[step.name]!;
  const params = { name: tool.name, arguments: withRawIntegers(input) as Record<string, unknown> };
  const options = { signal, timeout: NO_TIMEOUT_MS };
  const result = await session.use((client) =>
    client.getProtocolEra() === "modern"
      ? // Without its output schema, which the SDK would compile strictly and without big integers.
        client.callTool(params, { ...options, toolDefinition: tool as unknown as Tool })
      : client.request({ method: "tools/call", params }, lenientResult, options),
  );
  if (result.isError) {
    const reason = errorDetail(textsOf(result).join("\n") || (result.structuredContent as Json | undefined));
    throw new StepError("refused", `${tool.name} failed: ${reason || "it gave no reason."}`);
  }
  const output = await outputOf(result, session.context.host);
  const [problem] = validateValue(step.output, output);
  if (problem)
    throw new StepError(
      "unknown",
      `${tool.name} answered with something that its own schema does not allow: ${problem.message}`,
    );
  return output;
}
