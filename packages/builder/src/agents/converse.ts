import { z } from "zod";
import { startBuild } from "../build/build.ts";
import type { Confirmation } from "../conversation/confirmation.ts";
import { type Environment, isBlank, openDraft } from "../conversation/environment.ts";
import type { Intent } from "../conversation/shapes.ts";
import { addMessage, ask, type ConversationState, noUsage, ownWords, say } from "../conversation/state.ts";
import { entriesForRequest } from "../discover/relevant.ts";
import { renderApps, renderEntries } from "../discover/render-catalog.ts";
import { focusOn } from "../discover/render-schema.ts";
import { requestFor } from "../prompts/render.ts";
import { catalogTools, describeRefusal, type Refusal, refuseTool } from "./catalog-tools.ts";
import { describeMessages, describePerson, describeRun, describeWorkflow, labelNodes, today } from "./describe.ts";
import { workflowIn } from "./loose-replies.ts";
import { type Desk, readingTools } from "./reading-tools.ts";
import { type AgentTool, defineTool, fieldSoFar, runAgent } from "./run-agent.ts";
import { saveTaskTool } from "./save-task.ts";
import { throttle } from "./throttle.ts";

type Outcome =
  | { kind: "ask"; question: string; choices: string[] }
  | { kind: "task"; intent: Intent; confirmation: Confirmation }
  | { kind: "confirm" }
  | { kind: "refuse"; refusal: Refusal }
  | { kind: "reply"; text: string };

const CATALOG_LENGTH = 7000;
const STREAMED_FIELDS: Record<string, string> = { ask: "question", save_task: "summary", refuse: "explanation" };
const ONE_QUESTION = "Ask one question a turn, with the ask tool.";

const countQuestions = (text: string): number => text.match(/[?？؟](?![\w=])/g)?.length ?? 0;

/** A workflow, or a call that could not be read. */
const isMeantForHeddle = (text: string): boolean =>
  workflowIn(text) !== undefined || /"name"\s*:[^]*"(arguments|parameters)"\s*:|<(tool_call>|function=)/.test(text);

function describeTask(
  { intent, build, proposal }: ConversationState,
  labels: Map<string, string>,
): { task: string; taskStatus: string } {
  if (!intent) return { task: "", taskStatus: "" };
  const task = JSON.stringify({
    ...intent,
    requirements: intent.requirements.map(({ kind, text }) => ({ kind, text })),
    values: intent.values.map(({ shown: _shown, ...value }) => value),
    touches: intent.touches.flatMap((id) => labels.get(id) ?? []),
  });
  if (build) return { task, taskStatus: build.confirmed ? "confirmed, and being built" : "it awaits confirmation" };
  const proposed = "it is proposed but not yet approved, so it is not in the open workflow";
  return { task, taskStatus: proposal?.status === "waiting" ? proposed : "it was not built" };
}

async function requestOf({ state, open, catalog, tools }: Desk): Promise<string> {
  const { workflowId, runId, person } = state;
  const words = ownWords(state).slice(-12);
  const request = words.join("\n");
  // Short answers would otherwise push out what the chore itself needs.
  const entries = [...new Set([words[0] ?? "", request].flatMap((text) => entriesForRequest(catalog, text, open)))];
  const labels = labelNodes(open);
  const [runs, drift] = await Promise.all([
    workflowId !== null && runId !== null ? tools.runs(workflowId, runId) : [],
    workflowId === null || isBlank(open) ? [] : tools.drift(workflowId),
  ]);
  return requestFor("converse", {
    apps: renderApps(catalog),
    catalog: renderEntries(catalog, entries, focusOn(request, 12), CATALOG_LENGTH),
    workflow: isBlank(open) ? "" : describeWorkflow(open, catalog, labels),
    drift: drift.map(({ message }) => message).join("\n"),
    run: runs.map((run) => describeRun(run, labels)).join("\n"),
    ...describeTask(state, labels),
    person: describePerson(person),
    today: today(person.timeZone),
    conversation: describeMessages(state.messages),
  });
}

function toolsOf(desk: Desk): AgentTool<Outcome>[] {
  return [
    defineTool({
      name: "ask",
      description: "Asks the person one question.",
      input: z.object({
        question: z.string().min(1).max(1000),
        choices: z
          .array(z.string().min(1).max(200))
          .max(12)
          .describe("Whole answers to click, if they are known. The person can also type."),
      }),
      run: (asked) =>
        countQuestions(asked.question) > 1 ? { error: ONE_QUESTION } : { done: { kind: "ask", ...asked } },
    }),
    saveTaskTool<Outcome>(
      desk.state,
      () => desk.open,
      (intent, confirmation) => ({ kind: "task", intent, confirmation }),
    ),
    defineTool({
      name: "confirm",
      description: "Records that the person agrees with the saved task.",
      input: z.object({}),
      run: () =>
        desk.state.build
          ? { done: { kind: "confirm" } }
          : { error: "No task awaits confirmation. Only the person can approve a proposal, with its Approve button." },
    }),
    refuseTool<Outcome>((refusal) => ({ kind: "refuse", refusal })),
    ...catalogTools<Outcome>(desk.catalog),
    ...readingTools<Outcome>(desk),
  ];
}

function apply(state: ConversationState, outcome: Outcome, desk: Desk): void {
  switch (outcome.kind) {
    case "ask": {
      const choices = [...new Set(outcome.choices)].map((label, at) => ({ id: String(at), label }));
      return ask(state, { text: outcome.question, choices, purpose: { kind: "model" } });
    }
    case "task":
      startBuild(state, outcome.intent, desk.open).confirmation = outcome.confirmation;
      addMessage(state, { role: "assistant", kind: "intent", text: outcome.intent.summary, intent: outcome.intent });
      return;
    case "confirm":
      if (state.build) state.build.confirmed = true;
      return;
    case "refuse":
      state.gaps.push(outcome.refusal.capability);
      say(state, "problem", describeRefusal(outcome.refusal));
      return;
    case "reply":
      say(state, "text", outcome.text);
      if (!state.build) state.buildUsage = noUsage();
      // Whatever the model's words claim, this is what happened.
      if (!isBlank(desk.open) || state.proposal?.status === "waiting") say(state, "notice", "Nothing was changed.");
      else if (!state.build && countQuestions(outcome.text) === 0) say(state, "notice", "Nothing has been built yet.");
  }
}

/** Answers the person's latest message. */
export async function converse(
  environment: Environment,
  snapshot: ConversationState,
): Promise<(state: ConversationState) => void> {
  const { store, tools } = environment;
  const [catalog, open] = await Promise.all([tools.catalog(), openDraft(snapshot, tools)]);
  const desk = { state: snapshot, open, catalog, tools };
  const live = throttle();
  try {
    const outcome = await runAgent<Outcome>(environment, {
      role: "converse",
      request: await requestOf(desk),
      tools: toolsOf(desk),
      onText(text) {
        if (text.trim() === "") return { error: "Your reply was empty. Take your turn." };
        if (isMeantForHeddle(text))
          return { error: "The person cannot use code or JSON. Call a tool, or answer in words." };
        return countQuestions(text) > 1 ? { error: ONE_QUESTION } : { done: { kind: "reply", text: text.trim() } };
      },
      onProgress: ({ tool, text }) =>
        live.push(() =>
          store.show({ text: tool === null ? text : (fieldSoFar(text, STREAMED_FIELDS[tool] ?? "") ?? null) }),
        ),
    });
    return (state) => {
      Object.assign(state, {
        turn: null,
        workflowId: state.workflowId ?? snapshot.workflowId,
        lookedUp: snapshot.lookedUp,
      });
      apply(state, outcome, desk);
    };
  } finally {
    await live.close();
  }
}
