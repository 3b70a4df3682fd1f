import type { runTests } from "@heddle/engine";
import type { Catalog, Diagnostic, Json, LookupOption, Trigger, Workflow } from "@heddle/language";

/** A `passing` failure may work if tried again. Any other needs a different name, or a connection. */
export type Resolution =
  | { kind: "one" | "many" | "none"; options: LookupOption[] }
  | { kind: "failed"; passing: boolean; message: string };

export type RunReport = {
  id: string;
  status: string;
  at: string;
  event: Json;
  error: { message: string; nodeId?: string } | null;
  steps: { nodeId: string; status: string; input: Json; output: Json; error: string | null }[];
};

export type TemplateSummary = { id: string; name: string; description: string };

/** All that the builder can ask of the platform. Every one only reads, with the rights of the conversation's member. */
export type BuilderTools = {
  catalog(): Promise<Catalog>;
  draft(workflowId: string): Promise<Workflow>;
  findWorkflows(search: string): Promise<{ id: string; name: string }[]>;
  resolve(lookup: string, name: string): Promise<Resolution>;
  /** What a picker would list. Empty when the service cannot be asked. */
  options(lookup: string, query: string): Promise<LookupOption[]>;
  /** That run; or else the workflow's latest run and its latest failed one. */
  runs(workflowId: string, runId: string | null): Promise<RunReport[]>;
  /** What the published version's latest check found, after a connected system changed. */
  drift(workflowId: string): Promise<Diagnostic[]>;
  pastEvents(workflowId: string | null, trigger: Trigger): Promise<{ at: string; event: Json }[]>;
  templates(): Promise<TemplateSummary[]>;
  template(id: string, timeZone: string): Promise<Workflow>;
  runCode: NonNullable<Parameters<typeof runTests>[2]>["runCode"];
};
