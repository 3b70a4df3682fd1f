import { nameKey } from "../build/names.ts";
import { guide } from "../guided/guide.ts";
import type { Environment } from "./environment.ts";
import { type Answer, ask, type ConversationState, noUsage } from "./state.ts";

/** Acts on a click or a name with no model call. Returns false for what needs the conversation agent. */
async function takeInCode(
  state: ConversationState,
  { text, question, choiceId }: Answer,
  { tools }: Environment,
): Promise<boolean> {
  const { build } = state;
  const purpose = question?.purpose;
  if (purpose?.kind === "retry" && choiceId !== undefined) {
    state.stalled = {};
    return true;
  }
  if (purpose?.kind === "confirm" && choiceId !== undefined && build) {
    if (choiceId === "yes") build.confirmed = true;
    else ask(state, { text: build.confirmation.whatToChange, choices: [], purpose: { kind: "model" } });
    return true;
  }
  if (purpose?.kind !== "name" || !build) return false;
  const found = choiceId === undefined ? await tools.resolve(purpose.lookup, text) : undefined;
  const option = found?.kind === "one" ? found.options[0] : purpose.options[Number(choiceId)];
  if (!option) return false;
  build.names[nameKey(purpose.lookup, purpose.name)] = option;
  state.lookedUp.push(option.name);
  return true;
}

export async function takeAnswer(state: ConversationState, answer: Answer, environment: Environment): Promise<void> {
  const wasGuided = answer.question?.purpose.kind === "guided";
  // A guided question is finished the guided way, even if a model has been connected since.
  state.mode = environment.models && !wasGuided ? "model" : "guided";
  if (state.mode === "guided") {
    Object.assign(state, { turn: null, build: null, stalled: {} });
    return guide(state, answer, environment.tools);
  }
  state.guided = null;
  if (await takeInCode(state, answer, environment)) return;
  state.turn = state.messages.findLast(({ role }) => role === "user")!.id;
  // Typing after a failure begins another build, with a cap of its own.
  if (Object.keys(state.stalled).length > 0) state.buildUsage = noUsage();
  state.question = null;
  state.stalled = {};
}
