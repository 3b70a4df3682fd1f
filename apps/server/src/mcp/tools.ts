import { isJsonObject } from "@heddle/language/values/json";
import { findOperation, type Scope } from "@heddle/platform";
import type { Tool as ListedTool } from "@modelcontextprotocol/server";
import { toJsonSchema } from "../rest/json-schema.ts";
import { catalogTools } from "./catalog-tools.ts";
import { callTool, operationTools } from "./operation-tools.ts";
import { runTools } from "./run-tools.ts";
import type { Tool } from "./tool.ts";
import { workflowTools } from "./workflow-tools.ts";

const tools: Tool[] = [...catalogTools, ...workflowTools, ...runTools, ...operationTools];

export function findTool(name: unknown): Tool | undefined {
  return tools.find((tool) => tool.name === name);
}

export const listedTools: ListedTool[] = tools.map(({ name, title, description, effect, input }) => ({
  name,
  title,
  description,
  inputSchema: { ...toJsonSchema(input, "input"), additionalProperties: false } as ListedTool["inputSchema"],
  annotations: {
    readOnlyHint: effect === "read",
    destructiveHint: effect === "live",
    openWorldHint: effect === "live",
  },
}));

/** The scope that a JSON-RPC message needs, when it is a tool call. */
export function scopeNeeded(message: unknown): Scope | undefined {
  if (!isJsonObject(message) || message.method !== "tools/call" || !isJsonObject(message.params)) return undefined;
  const { name, arguments: given } = message.params;
  const operation = name === callTool.name && isJsonObject(given) ? given.name : findTool(name)?.operation;
  return typeof operation === "string" ? findOperation(operation)?.scope : undefined;
}
