import { emptyWorkflow, type Workflow } from "@heddle/language";
import type { Model } from "../models/model.ts";
import type { Role } from "../models/roles.ts";
import type { ConversationState, Live } from "./state.ts";
import type { BuilderTools } from "./tools.ts";

export type ConversationStore = {
  read(): Promise<ConversationState>;
  /** Changes a copy and saves it. If someone else saved meanwhile, `change` runs again on their state. */
  update<Result>(change: (state: ConversationState) => Result | Promise<Result>): Promise<Result>;
  show(live: Live): Promise<void>;
};

export type Environment = {
  store: ConversationStore;
  tools: BuilderTools;
  /** Null when no model is configured. */
  models: ((role: Role) => Model) | null;
  tokensPerBuild: number | null;
  signal?: AbortSignal;
};

export const UNTITLED = "Untitled workflow";

export async function openDraft(state: ConversationState, tools: BuilderTools): Promise<Workflow> {
  return state.workflowId === null ? emptyWorkflow(UNTITLED) : tools.draft(state.workflowId);
}

export const isBlank = (workflow: Workflow): boolean => workflow.trigger === null && workflow.steps.length === 0;
