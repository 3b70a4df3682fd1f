import { sameData, type Workflow } from "@heddle/language";
import type { Build } from "../build/build.ts";
import { hasExamples } from "../build/prove.ts";
import type { Conversation, Stage } from "./shapes.ts";
import type { ConversationState, Live } from "./state.ts";

const BUILD_STAGES = [
  { name: "discover", label: "Reading your systems", phase: null },
  { name: "plan", label: "Planning", phase: "plan" },
  { name: "check", label: "Building and checking", phase: "check" },
  { name: "resolve", label: "Looking up names", phase: "resolve" },
  { name: "rehearse", label: "Rehearsing examples", phase: "prove" },
  { name: "audit", label: "Comparing with your words", phase: "prove" },
] as const;

function stagesOf(build: Build, stalled: string[]): Stage[] {
  const current = BUILD_STAGES.findIndex(({ phase }) => phase === build.phase);
  return BUILD_STAGES.map(({ name, label, phase }, at): Stage => {
    if (stalled.some((key) => key.startsWith(name === "rehearse" ? "examples" : name)))
      return { name, label, status: "failed" };
    if (phase !== build.phase) return { name, label, status: current === -1 || at < current ? "done" : "pending" };
    const isDone =
      name === "audit" ? build.audit !== null : name === "rehearse" && hasExamples(build, build.candidate!);
    const detail = name === "plan" ? build.feedback[0] && `Mending: ${build.feedback[0].message}` : undefined;
    return { name, label, status: isDone ? "done" : "running", detail };
  });
}

export function statusOf(state: ConversationState): Conversation["status"] {
  if (state.inbox.length > 0) return "working";
  if (state.question) return "asking";
  if (state.turn !== null || state.build) return "working";
  if (state.proposal?.status !== "waiting") return "idle";
  // It cannot be approved until there is a draft to save it to.
  return state.workflowId === null ? "working" : "proposed";
}

export function titleOf({ intent, proposal, messages }: ConversationState): string {
  return (
    intent?.name ??
    proposal?.workflow.name ??
    messages.find(({ role }) => role === "user")?.text.slice(0, 80) ??
    "New conversation"
  );
}

function previewOf({ build, guided, proposal }: ConversationState, live: Live): Workflow | null {
  if (proposal?.status === "waiting") return proposal.workflow;
  if (guided) return sameData(guided.draft, guided.base) ? null : guided.draft;
  if (!build || build.phase === "stopped") return null;
  return build.candidate?.workflow ?? live.preview ?? null;
}

type Stored = Pick<Conversation, "id" | "revision" | "updatedAt">;

/** What the app, Slack and the API show of a conversation. */
export function viewOf(stored: Stored, state: ConversationState, live: Live): Conversation {
  const { workflowId, mode, messages, question, intent, build, proposal, findings, usage } = state;
  const status = statusOf(state);
  const thinking: Stage[] =
    state.turn !== null && status === "working" ? [{ name: "converse", label: "Thinking", status: "running" }] : [];
  return {
    ...stored,
    workflowId,
    title: titleOf(state),
    mode,
    status,
    messages,
    question: question && {
      id: question.id,
      text: question.text,
      choices: question.choices,
      hint: question.hint,
      field: question.field,
    },
    streamingText: thinking.length > 0 ? (live.text ?? null) : null,
    intent,
    stages:
      thinking.length > 0 || !build || build.phase === "stopped"
        ? thinking
        : stagesOf(build, Object.keys(state.stalled)),
    preview: previewOf(state, live),
    proposal,
    findings,
    usage,
  };
}
