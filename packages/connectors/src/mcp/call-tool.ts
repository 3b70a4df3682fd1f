import type { Json, JsonObject, StepEntry } from "@heddle/language";
import { validateValue } from "@heddle/language/values/validate";
import type { CallToolResult, Tool } from "@modelcontextprotocol/client";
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

function textOf(result: CallToolResult): string {
  return result.content
    .flatMap((block) => {
      if (block.type === "text") return block.text;
      if (block.type === "resource_link") return block.uri;
      return block.type === "resource" && "text" in block.resource ? block.resource.text : [];
    })
    .join("\n");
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
  const text = textOf(result);
  const parsed = (): Json | undefined => (/^\s*[[{]/.test(text) ? tryParseReply(text) : undefined);
  const structured = result.structuredContent as Json | undefined;
  if (structured === undefined) {
    const files = await storeFiles(result, host);
    return files.length ? { text, files } : (parsed() ?? text);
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
  const result = await session.use((client) =>
    client.callTool(
      { name: tool.name, arguments: withRawIntegers(input) as Record<string, unknown> },
      // Without its output schema, which the SDK would compile strictly and without big integers.
      { signal, timeout: NO_TIMEOUT_MS, toolDefinition: tool as unknown as Tool },
    ),
  );
  if (result.isError)
    throw new StepError("refused", `${tool.name} failed: ${errorDetail(textOf(result)) || "it gave no reason."}`);
  const output = await outputOf(result, session.context.host);
  const [problem] = validateValue(step.output, output);
  if (problem)
    throw new StepError(
      "unknown",
      `${tool.name} answered with something that its own schema does not allow: ${problem.message}`,
    );
  return output;
}
