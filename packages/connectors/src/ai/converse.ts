import type { JsonSchema } from "@heddle/language";
import { isJsonObject, type Json, type JsonObject, stringifyJson } from "@heddle/language/values/json";
import { validateValue } from "@heddle/language/values/validate";
import {
  type AssistantTurn,
  type HostServices,
  type ModelTool,
  type ModelTurn,
  type StepContext,
  StepError,
  tryParseReply,
} from "../kit/index.ts";
import { dataText } from "./prompt.ts";

const ANSWER = "answer";
const MAX_MISTAKES = 2;

export type ReadTool = ModelTool & { read(input: JsonObject): Promise<Json> };

export type Conversation = {
  instructions: string;
  task: ModelTurn;
  answer: JsonSchema;
  tools?: ReadTool[];
  maxRounds: number;
};

type Checked = { input: JsonObject } | { mistake: string };

/** The schema of `answer` when it carries a user's schema as `data`, whose references start from its own root. */
export function answerSchema(fields: Record<string, JsonSchema>, data?: JsonObject): JsonSchema {
  const moved = data && JSON.parse(JSON.stringify(data).replaceAll('"$ref":"#', '"$ref":"#/properties/data'));
  const properties = { ...fields, ...(moved && { data: moved as JsonSchema }) };
  return { type: "object", properties, required: Object.keys(properties), additionalProperties: false };
}

function checkCall(call: AssistantTurn["calls"][number], tools: ModelTool[]): Checked {
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) return { mistake: `There is no tool called ${call.name}.` };
  const input = tryParseReply(call.arguments || "{}");
  if (!isJsonObject(input)) return { mistake: "The arguments are not a JSON object." };
  const problems = validateValue(tool.parameters, input);
  return problems.length > 0 ? { mistake: problems.map((problem) => problem.message).join(" ") } : { input };
}

/**
 * Talks until the model calls `answer` with arguments that fit. A malformed call is sent back to be mended, and no
 * answer counts until it has been. A call that a service fails ends the step, so no prose can paper over it.
 */
export async function converse(
  host: HostServices,
  conversation: Conversation,
  context: StepContext,
): Promise<JsonObject> {
  const { instructions, tools = [], maxRounds } = conversation;
  const specs = [
    ...tools.map(({ name, description, parameters }) => ({ name, description, parameters })),
    { name: ANSWER, description: "Give the final result.", parameters: conversation.answer },
  ];
  const turns = [conversation.task];
  const mistakes: string[] = [];
  let unmended: string | undefined;
  for (let round = 0; round < maxRounds && mistakes.length <= MAX_MISTAKES; round++) {
    const ask = (): Promise<AssistantTurn> => host.model({ instructions, turns, tools: specs, signal: context.signal });
    // Recorded, so that after a crash the model is not asked again, and makes the same calls.
    const turn = await (tools.length > 0 ? context.remember(`turn ${round}`, ask) : ask());
    turns.push(turn);
    if (turn.calls.length === 0) {
      mistakes.push("It replied in prose.");
      turns.push({ role: "user", text: `Call the tool "${ANSWER}" with your result.` });
      continue;
    }
    const results = [];
    const earlier = unmended;
    let failed: string | undefined;
    for (const call of turn.calls) {
      let checked = checkCall(call, specs);
      if (call.name === ANSWER && "input" in checked) {
        if (earlier) throw new StepError("refused", `The model answered although its call had failed. ${earlier}`);
        if (turn.calls.length === 1) return checked.input;
        checked = { mistake: `Call "${ANSWER}" alone, after reading the other results.` };
      }
      if ("mistake" in checked) {
        if (call.name !== ANSWER) failed = `${call.name}: ${checked.mistake}`;
        results.push({ id: call.id, text: checked.mistake, isError: true });
      } else {
        results.push({
          id: call.id,
          text: dataText(stringifyJson(await tools.find(({ name }) => name === call.name)!.read(checked.input))),
        });
        unmended = undefined;
      }
    }
    unmended = failed ?? unmended;
    const wrong = results.find((result) => result.isError);
    if (wrong) mistakes.push(wrong.text);
    turns.push({ role: "tool", results });
  }
  const reason =
    mistakes.length > MAX_MISTAKES ? mistakes.at(-1) : `It was still looking things up after ${maxRounds} rounds.`;
  throw new StepError("refused", `The model gave no usable answer. ${reason}`);
}
