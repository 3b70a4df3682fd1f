import type { Effect, Json, JsonSchema, StepEntry } from "@heddle/language";
import type { Discovery } from "../kit/contracts.ts";
import { prose, stepNames, titleOf } from "../sources/names.ts";
import { schemaImporter } from "../sources/schema-importer.ts";
import { isLoose, type Loose } from "../sources/schema-keywords.ts";

/** By step name: the tool as its server knows it. */
export type ToolState = Record<string, { name: string; inputSchema: Json }>;

/** A tool that does not say is a write. */
function effectOf(annotations: Loose): Effect {
  if (annotations.readOnlyHint === true) return "read";
  return annotations.idempotentHint === true ? "idempotent" : "write";
}

function importSchema(raw: unknown, side: "input" | "output"): JsonSchema {
  const importer = schemaImporter(raw, side);
  const schema = importer.convert(raw);
  const $defs = importer.definitions();
  return Object.keys($defs).length ? { ...schema, $defs } : schema;
}

function stepOf(name: string, tool: Loose): StepEntry {
  const annotations = isLoose(tool.annotations) ? tool.annotations : {};
  const title = prose(tool.title ?? annotations.title, 100) ?? titleOf(name);
  const input = importSchema(tool.inputSchema, "input");
  const takesNothing = isLoose(tool.inputSchema) && isLoose(tool.inputSchema.properties) && !input.properties;
  const listed =
    takesNothing && !input.additionalProperties && !input.anyOf && !input.allOf && !input.$ref && !input.required;
  return {
    name,
    title,
    description: prose(tool.description) ?? title,
    effect: effectOf(annotations),
    input: { ...input, type: "object", ...(listed && { properties: {} }) },
    output: importSchema(tool.outputSchema, "output"),
  };
}

export function importTools(tools: unknown[]): Discovery {
  const skipped: { name: string; reason: string }[] = [];
  const usable = new Map<string, Loose>();
  tools.forEach((tool, index) => {
    if (!isLoose(tool) || typeof tool.name !== "string" || !tool.name)
      skipped.push({ name: `Tool ${index + 1}`, reason: "It has no name." });
    else if (usable.has(tool.name)) skipped.push({ name: tool.name, reason: "The server lists it twice." });
    else usable.set(tool.name, tool);
  });
  const names = stepNames([...usable.keys()].map((name) => ({ name })));
  const state: ToolState = {};
  const steps = [...usable].map(([name, tool], index) => {
    state[names[index]!] = { name, inputSchema: (tool.inputSchema ?? {}) as Json };
    return stepOf(names[index]!, tool);
  });
  return { steps, skipped, state };
}
