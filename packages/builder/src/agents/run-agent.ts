import { jsonOrUndefined, type JsonSchema } from "@heddle/language";
import { Allow, parse as parsePartial } from "partial-json";
import { z } from "zod";
import type { Environment } from "../conversation/environment.ts";
import type { Finding } from "../conversation/shapes.ts";
import { addUsage } from "../conversation/state.ts";
import {
  ModelError,
  type ModelRequest,
  type TokenUsage,
  type ToolCall,
  type ToolSpec,
  type Turn,
} from "../models/model.ts";
import type { Role } from "../models/roles.ts";
import { instructionsFor } from "../prompts/render.ts";
import { callInText, conform } from "./loose-replies.ts";

/** A tool ends the agent's work, tells it something, or tells it what to do differently. */
export type ToolResult<Outcome> = { done: Outcome } | { text: string } | { error: string; guard?: Finding["guard"] };

export type AgentTool<Outcome> = { spec: ToolSpec; call(json: string): Promise<ToolResult<Outcome>> };

export type Agent<Outcome> = {
  role: Exclude<Role, "steps">;
  request: string;
  tools: AgentTool<Outcome>[];
  /** What a reply with no tool call means. */
  onText(text: string): ToolResult<Outcome>;
  onProgress?: ModelRequest["onProgress"];
};

/** The model went round in circles. Trying the stage again by itself would only spend more. */
export class AgentStuck extends Error {
  override readonly name = "AgentStuck";
}

const MAX_ROUNDS = 6;
const MAX_RESULT_LENGTH = 12_000;

export function defineTool<Input extends z.ZodType, Outcome>(tool: {
  name: string;
  description: string;
  input: Input;
  run(input: z.output<Input>): ToolResult<NoInfer<Outcome>> | Promise<ToolResult<NoInfer<Outcome>>>;
}): AgentTool<Outcome> {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(tool.input, {
    // Anthropic's strict tools allow no bounds. Zod still enforces them on the reply.
    override: ({ jsonSchema }) => {
      for (const bound of ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"])
        delete jsonSchema[bound];
    },
  });
  return {
    spec: {
      name: tool.name,
      description: tool.description,
      parameters: { required: [], ...parameters } as JsonSchema,
      strict: true,
    },
    async call(json) {
      const value = jsonOrUndefined(json || "{}");
      if (value === undefined) return { error: "The arguments are not valid JSON. Call the tool again." };
      const input = tool.input.safeParse(conform(value, parameters as JsonSchema));
      return input.success ? tool.run(input.data) : { error: z.prettifyError(input.error) };
    },
  };
}

/** One text field of a call's arguments, as far as it has been written. */
export function fieldSoFar(json: string, field: string): string | undefined {
  try {
    const value = (parsePartial(json, Allow.STR | Allow.COLLECTION) as Record<string, unknown>)[field];
    return typeof value === "string" ? value : undefined;
  } catch {
    return undefined;
  }
}

async function complete<Outcome>(
  environment: Environment,
  agent: Agent<Outcome>,
  turns: Turn[],
): Promise<Turn & { role: "assistant" }> {
  const { store, models, tokensPerBuild, signal } = environment;
  if (!models)
    throw new ModelError("rejected", "No model is connected any more. Connect one in Settings, under Models.");
  if (tokensPerBuild !== null) {
    const { inputTokens, outputTokens } = (await store.read()).buildUsage;
    if (inputTokens + outputTokens >= tokensPerBuild) {
      const limit = tokensPerBuild.toLocaleString("en-US");
      throw new ModelError(
        "capped",
        `This build has used its ${limit} tokens. An admin can raise the cap in Settings, under Models.`,
      );
    }
  }
  const started = performance.now();
  const record = (usage: TokenUsage): Promise<void> => {
    const modelMs = performance.now() - started;
    return store.update((state) => addUsage(state, { ...usage, calls: 1, modelMs }));
  };
  try {
    const { turn, usage } = await models(agent.role).complete({
      instructions: instructionsFor(agent.role),
      tools: agent.tools.map(({ spec }) => spec),
      turns,
      cacheKey: `heddle-${agent.role}`,
      onProgress: agent.onProgress,
      signal,
    });
    await record(usage);
    return turn;
  } catch (error) {
    if (error instanceof ModelError && error.usage) await record(error.usage);
    throw error;
  }
}

/** Lets the model call tools until one ends its work. Turns are only ever appended. */
export async function runAgent<Outcome>(environment: Environment, agent: Agent<Outcome>): Promise<Outcome> {
  const turns: Turn[] = [{ role: "user", text: agent.request }];
  const repeats = new Map<string, number>();
  const note = (finding: Finding): Promise<unknown> =>
    environment.store.update((state) => state.findings.push(finding));
  const specs = agent.tools.map(({ spec }) => spec);
  const callTool = async ({ name, arguments: json }: Omit<ToolCall, "id">): Promise<ToolResult<Outcome>> =>
    agent.tools.find(({ spec }) => spec.name === name)?.call(json) ?? {
      error: `There is no tool called "${name}". The tools are: ${specs.map((spec) => spec.name).join(", ")}.`,
    };
  const readText = async (text: string): Promise<ToolResult<Outcome>> => {
    const written = callInText(text, specs);
    return written ? callTool(written) : agent.onText(text);
  };

  for (let round = 0; round < MAX_ROUNDS && ![...repeats.values()].some((count) => count > 2); round++) {
    const turn = await complete(environment, agent, [...turns]);
    const results = await Promise.all(turn.calls.length > 0 ? turn.calls.map(callTool) : [readText(turn.text)]);
    const texts: string[] = [];
    for (const result of results) {
      if ("done" in result) return result.done;
      if ("error" in result && result.guard) await note({ guard: result.guard, message: result.error });
      texts.push(("error" in result ? result.error : result.text).slice(0, MAX_RESULT_LENGTH));
    }
    const signature = JSON.stringify([turn.calls.map((call) => [call.name, call.arguments]), texts]);
    repeats.set(signature, (repeats.get(signature) ?? 0) + 1);
    const answers = turn.calls.map(({ id }, at) => ({ id, text: texts[at]!, isError: "error" in results[at]! }));
    if (turn.calls.length > 0) turns.push(turn, { role: "tool", results: answers });
    // Providers refuse an empty assistant turn.
    else turns.push(...(turn.text ? [turn] : []), { role: "user", text: texts[0]! });
  }
  await note({ guard: "loop", message: `The ${agent.role} agent did not finish.` });
  throw new AgentStuck(
    turns.some(({ role }) => role === "tool")
      ? "The model kept going round in circles, so I stopped it. If that goes on, ask for less at once, or choose a stronger model in Settings, under Models."
      : "The model never called a tool, which building needs. Press Test in Settings, under Models, and choose a model that can.",
  );
}
