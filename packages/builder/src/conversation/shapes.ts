import type { Json, JsonObject, JsonSchema, Workflow } from "@heddle/language";
import { z } from "zod";

/** A value that our own code made, so that the API describes it without checking it again. */
const trusted = <Value>(description: string): z.ZodType<Value, Value> =>
  z.unknown().describe(description) as z.ZodType<Value, Value>;

const workflowTree = trusted<Workflow>("A workflow's tree.");

export const choiceSchema = z.object({
  id: z.string(),
  label: z.string(),
  detail: z.string().optional(),
  app: z.string().optional().describe("The app whose icon belongs beside it."),
});

export const questionSchema = z.object({
  id: z.string(),
  text: z.string(),
  choices: z.array(choiceSchema),
  hint: z.string().optional().describe("What may be typed instead of a choice."),
  field: trusted<JsonSchema>("When present, a form for this schema can give the answer as `value`.").optional(),
});

export const intentSchema = z.object({
  name: z.string(),
  summary: z.string(),
  requirements: z.array(
    z.object({ number: z.int(), kind: z.enum(["trigger", "condition", "action", "removal"]), text: z.string() }),
  ),
  values: z.array(
    z.object({
      name: z.string(),
      kind: z.enum(["recipient", "place", "schedule", "time", "threshold", "other"]),
      value: z.string(),
      shown: z.string().describe("The value in words."),
      quote: z.string().nullable().describe("The person's own words, or null for a stated default."),
    }),
  ),
  examples: z.array(z.string()),
  touches: z.array(z.string()).describe("In an edit, the ids of the existing steps that may change."),
});

export const messageSchema = z.object({
  id: z.string(),
  role: z.enum(["user", "assistant"]),
  kind: z.enum(["text", "question", "intent", "proposal", "problem", "notice"]),
  text: z.string().describe("Plain text, with line breaks."),
  at: z.string(),
  intent: intentSchema.optional().describe("On an `intent` message: the task as it was restated."),
});

export const STAGES = ["discover", "converse", "plan", "check", "resolve", "rehearse", "audit"] as const;

export const stageSchema = z.object({
  name: z.enum(STAGES),
  label: z.string(),
  status: z.enum(["pending", "running", "done", "failed"]),
  detail: z.string().optional(),
});

export const GUARDS = [
  "checker",
  "coverage",
  "provenance",
  "dropped-value",
  "edit-scope",
  "no-change",
  "names",
  "rehearsal",
  "audit",
  "quotes",
  "example-schema",
  "loop",
] as const;

export const findingSchema = z.object({
  guard: z.enum(GUARDS),
  message: z.string(),
  detail: z.string().optional().describe("What the planner needs besides, to mend it."),
  code: z.string().optional().describe("The checker's diagnostic code."),
  nodeId: z.string().optional(),
  line: z.int().optional(),
});

export const usageSchema = z.object({
  calls: z.int(),
  inputTokens: z.int(),
  outputTokens: z.int(),
  cachedTokens: z.int(),
  modelMs: z.number(),
  ownMs: z.number().describe("Time in Heddle's own stages."),
});

const callSchema = z.object({
  step: z.string(),
  nodeId: z.string().optional(),
  text: z.string().describe("The step in words."),
  input: trusted<JsonObject>("What it would have sent."),
});

export const rehearsalSchema = z.object({
  name: z.string(),
  requirements: z.array(z.int()),
  passed: z.boolean(),
  problems: z.array(z.string()),
  event: trusted<Json>("The example event."),
  calls: z.array(callSchema).describe("The writes that it made. None means that nothing happened."),
});

export const backtestSchema = z.object({
  events: z.int(),
  fired: z.int().describe("How many of the events would have led to a write."),
  failed: z.int(),
  since: z.string(),
  samples: z.array(z.object({ at: z.string(), calls: z.array(callSchema) })),
});

export const proposalSchema = z.object({
  id: z.string(),
  status: z.enum(["waiting", "approved", "rejected", "replaced"]),
  workflow: workflowTree,
  base: workflowTree.describe("The draft that it was planned from."),
  outline: z.array(z.object({ nodeId: z.string(), depth: z.int(), text: z.string() })),
  changes: z.array(z.object({ kind: z.enum(["added", "removed", "changed"]), nodeId: z.string(), text: z.string() })),
  requirements: z.array(
    z.object({
      number: z.int(),
      text: z.string(),
      steps: z.array(z.object({ nodeId: z.string(), text: z.string() })),
      rehearsals: z.array(z.string()).describe("The names of the rehearsals that try it."),
    }),
  ),
  rehearsals: z.array(rehearsalSchema),
  backtest: backtestSchema.nullable(),
  concerns: z.array(z.string()).describe("What to look at before approving."),
  notes: z.array(z.string()).describe("Defaults and fallbacks that were used."),
  usage: usageSchema,
});

export const conversationSchema = z.object({
  id: z.string(),
  workflowId: z.string().nullable(),
  title: z.string(),
  revision: z.int().describe("Rises with every change."),
  mode: z.enum(["model", "guided"]),
  status: z.enum(["working", "asking", "proposed", "idle"]),
  messages: z.array(messageSchema),
  question: questionSchema.nullable().describe("The one open question. Its text is also the last message."),
  streamingText: z.string().nullable().describe("The reply so far, while a model writes it."),
  intent: intentSchema.nullable(),
  stages: z.array(stageSchema).describe("The build in progress, if any."),
  preview: workflowTree.nullable().describe("What the canvas should show instead of the draft."),
  proposal: proposalSchema.nullable(),
  findings: z.array(findingSchema).describe("Everything that a guard caught, mended or not."),
  usage: usageSchema,
  updatedAt: z.string(),
});

export type Choice = z.infer<typeof choiceSchema>;
export type Question = z.infer<typeof questionSchema>;
export type Intent = z.infer<typeof intentSchema>;
export type IntentValue = Intent["values"][number];
export type Message = z.infer<typeof messageSchema>;
export type Stage = z.infer<typeof stageSchema>;
export type Finding = z.infer<typeof findingSchema>;
export type Usage = z.infer<typeof usageSchema>;
export type RehearsalReport = z.infer<typeof rehearsalSchema>;
export type Backtest = z.infer<typeof backtestSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type Conversation = z.infer<typeof conversationSchema>;
