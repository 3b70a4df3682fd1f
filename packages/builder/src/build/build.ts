import type { LookupOption, Workflow, WorkflowTest } from "@heddle/language";
import { type Confirmation, IN_ENGLISH } from "../conversation/confirmation.ts";
import type { Finding, Intent, RehearsalReport } from "../conversation/shapes.ts";
import { type ConversationState, nextId } from "../conversation/state.ts";

export type Plan = {
  source: string;
  /** The requirements that the trigger's own settings serve. */
  triggerServes: number[];
  /** Why the planner thinks that an example which it failed is wrong. */
  objection: string | null;
};

export type Example = { requirements: number[]; test: WorkflowTest };

/** A plan as a tree. `served` holds the ids of the nodes that cite each requirement. */
export type Candidate = {
  workflow: Workflow;
  served: Record<number, string[]>;
  rehearsals: RehearsalReport[];
  concerns: string[];
  notes: string[];
};

type Phase = "plan" | "check" | "resolve" | "prove" | "ready" | "stopped";

/** One try at turning one intent into a proposal. A changed intent starts another. */
export type Build = {
  id: string;
  intent: Intent;
  confirmation: Confirmation;
  confirmed: boolean;
  base: Workflow;
  phase: Phase;
  /** Counts the planner's tries, from 1. */
  attempt: number;
  plan: Plan | null;
  /** What the planner is to mend in `plan`. */
  feedback: Finding[];
  /** Every finding so far, so that a repeated one stops the build. */
  seen: string[];
  repairs: number;
  candidate: Candidate | null;
  /** By lookup and name. */
  names: Record<string, LookupOption>;
  /** They outlive a repair, unless the steps that they were written for change. */
  examples: { steps: string; list: Example[] } | null;
  examplesRedone: boolean;
  /** What the auditor missed in the candidate. Null until it has looked. */
  audit: string[] | null;
  /** The sound candidate that the auditor sent back, in case its repair does not work out. */
  audited: Candidate | null;
  /** Why it stopped. */
  problem: string | null;
};

export const MAX_REPAIRS = 2;

export function startBuild(state: ConversationState, intent: Intent, base: Workflow): Build {
  const earlier = state.build;
  if (state.proposal?.status === "waiting") state.proposal.status = "replaced";
  state.intent = intent;
  state.stalled = {};
  state.build = {
    id: nextId(state),
    intent,
    confirmation: IN_ENGLISH,
    confirmed: false,
    base,
    phase: "plan",
    attempt: 1,
    plan: null,
    feedback: [],
    seen: [],
    repairs: 0,
    candidate: null,
    names: earlier?.names ?? {},
    examples: null,
    examplesRedone: false,
    audit: null,
    audited: null,
    problem: null,
  };
  return state.build;
}

export function replan(build: Build, feedback: Finding[]): void {
  Object.assign(build, { phase: "plan", attempt: build.attempt + 1, feedback, audit: null });
}

export function stopBuild(build: Build, problem: string): void {
  if (build.audited) Object.assign(build, { phase: "ready", candidate: build.audited });
  else Object.assign(build, { phase: "stopped", problem });
}

/** Sends findings back to the planner, unless it has had its tries or has already failed to mend one of them. */
export function sendBack(state: ConversationState, build: Build, findings: Finding[]): void {
  state.findings.push(...findings);
  const repeated = findings.some(({ message }) => build.seen.includes(message));
  build.seen.push(...findings.map(({ message }) => message));
  if (!repeated && build.repairs < MAX_REPAIRS) {
    build.repairs += 1;
    return replan(build, findings);
  }
  const list = findings.slice(0, 3).map(({ message }) => `• ${message}`);
  const lead = "I could not make a workflow that passes the checks, so nothing was changed. What was still wrong:";
  stopBuild(build, [lead, ...list, "Tell me more, or put it another way, and I will try again."].join("\n"));
}
