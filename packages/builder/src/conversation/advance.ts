import { check } from "../build/check.ts";
import { propose } from "../build/propose.ts";
import { prove } from "../build/prove.ts";
import { resolve, resolveKey } from "../build/resolve.ts";
import { confirmingQuestion } from "./confirmation.ts";
import type { Environment } from "./environment.ts";
import { dueJobs, type Job } from "./jobs.ts";
import { addUsage, ask, type ConversationState, noUsage, say } from "./state.ts";
import { takeAnswer } from "./take-answer.ts";

/** The stages of a build that need no model and say nothing. They run while the person reads. */
async function runStage(state: ConversationState, { tools }: Environment): Promise<boolean> {
  const { build } = state;
  if (build?.phase === "check" && build.plan) {
    check(state, build, build.plan, await tools.catalog());
    return true;
  }
  if (!build?.candidate) return false;
  if (build.phase === "prove") return prove(state, build, build.candidate, await tools.catalog(), tools);
  if (build.phase !== "resolve" || resolveKey(build) in state.stalled || state.question?.purpose.kind === "name")
    return false;
  return resolve(state, build, build.candidate, await tools.catalog(), tools);
}

/** Says the next thing that there is to say, when it is Heddle's turn. */
async function speak(state: ConversationState, { tools }: Environment): Promise<boolean> {
  const { build, turn } = state;
  const failure = turn === null ? Object.values(state.stalled)[0] : state.stalled[`converse-${turn}`];
  if (state.question || (turn !== null && failure === undefined)) return false;
  if (turn === null && build && !build.confirmed) {
    ask(state, confirmingQuestion(build.confirmation));
  } else if (failure !== undefined) {
    say(state, "problem", `${failure} Nothing was changed.`);
    ask(state, {
      text: "Shall I try again?",
      choices: [{ id: "retry", label: "Try again" }],
      purpose: { kind: "retry" },
    });
  } else if (build?.phase === "stopped") {
    say(state, "problem", build.problem ?? "");
    Object.assign(state, { build: null, buildUsage: noUsage() });
  } else if (build?.phase === "ready" && build.candidate) {
    await propose(state, { ...build, candidate: build.candidate }, await tools.catalog(), tools);
  } else return false;
  return true;
}

async function step(state: ConversationState, environment: Environment): Promise<boolean> {
  const answer = state.inbox.shift();
  if (!answer) return (await speak(state, environment)) || runStage(state, environment);
  await takeAnswer(state, answer, environment);
  return true;
}

/** Does all that code can do, saving after each stage, and returns the work that is left for the agents. */
export async function advance(environment: Environment): Promise<Job[]> {
  for (;;) {
    environment.signal?.throwIfAborted();
    const jobs = await environment.store.update(async (state) => {
      const started = performance.now();
      if (!(await step(state, environment))) return dueJobs(state);
      addUsage(state, { ownMs: performance.now() - started });
      return undefined;
    });
    if (jobs) return jobs;
  }
}

/** For when `advance` itself keeps failing: the conversation says so, rather than seem to work for ever. */
export function giveUp(state: ConversationState, reason: string): void {
  Object.assign(state, { inbox: [], turn: null, build: null, question: null, stalled: {} });
  say(state, "problem", `${reason} Nothing was changed. Send your message again to retry.`);
}
