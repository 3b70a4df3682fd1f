import { describeSchedule, printWorkflow, type Workflow } from "@heddle/language";
import { z } from "zod";
import { type Confirmation, confirmationSchema, IN_ENGLISH } from "../conversation/confirmation.ts";
import { isBlank } from "../conversation/environment.ts";
import { type Intent, intentSchema } from "../conversation/shapes.ts";
import { type ConversationState, ownWords } from "../conversation/state.ts";
import { type Evidence, evidenceOf } from "../guards/evidence.ts";
import { faultInValue } from "../guards/intent-values.ts";
import { labelNodes } from "./describe.ts";
import { type AgentTool, defineTool } from "./run-agent.ts";

const { requirements, values } = intentSchema.shape;

const taskSchema = z.object({
  summary: z.string().min(1).max(2000).describe("The task restated to the person, in one or two plain sentences."),
  name: z.string().min(1).max(100).describe("A short name for the workflow."),
  requirements: z
    .array(requirements.element.omit({ number: true }))
    .min(1)
    .max(40),
  values: z.array(values.element.omit({ shown: true })).max(60),
  examples: z.array(z.string()).max(12),
  touches: z
    .array(z.string())
    .describe(
      "When changing the open workflow: the label of everything in it that must be altered, moved or removed. Otherwise empty.",
    ),
  confirmation: confirmationSchema
    .nullable()
    .describe(
      `Null if the person writes English. Otherwise, in their language: ${Object.values(IN_ENGLISH).join(" / ")}`,
    ),
});

/** All that a recipient, a place or a number may be traced to, apart from the task itself. */
export function knownFacts(state: ConversationState, base: Workflow): Evidence {
  const { name, email, timeZone } = state.person;
  const existing = isBlank(base) ? "" : printWorkflow({ ...base, tests: [] });
  return evidenceOf([...ownWords(state), name, email, timeZone, ...state.lookedUp, existing]);
}

export function saveTaskTool<Outcome>(
  state: ConversationState,
  open: () => Workflow,
  outcome: (intent: Intent, confirmation: Confirmation) => Outcome,
): AgentTool<Outcome> {
  return defineTool({
    name: "save_task",
    description: "Saves the task, shows it to the person to confirm, and starts the planner.",
    input: taskSchema,
    run({ confirmation, ...task }) {
      const base = open();
      const [said, known] = [evidenceOf(ownWords(state)), knownFacts(state, base)];
      const faults = task.values.flatMap((value) => faultInValue(value, said, known) ?? []);
      if (faults.length > 0) return { error: faults.join("\n"), guard: "quotes" };
      if (!base.trigger && !task.requirements.some(({ kind }) => kind === "trigger")) {
        return { error: "No requirement says what starts the workflow. Add one, or ask." };
      }
      const ids = new Map([...labelNodes(base)].map(([id, label]) => [label, id]));
      const labels = isBlank(base) ? [] : task.touches.map((label) => label.replace(/[[\]]/g, ""));
      const unknown = labels.find((label) => !ids.has(label));
      if (unknown) return { error: `The open workflow has nothing labelled "${unknown}".` };
      const { timeZone } = state.person;
      const zone = task.values.find(({ value }) => /^[A-Z][a-z]+\/\w+$/.test(value))?.value ?? timeZone;
      return {
        done: outcome(
          {
            ...task,
            requirements: task.requirements.map((requirement, at) => ({ number: at + 1, ...requirement })),
            values: task.values.map((value) => ({
              ...value,
              shown: value.kind === "schedule" ? describeSchedule({ cron: value.value, timeZone: zone }) : value.value,
            })),
            touches: labels.map((label) => ids.get(label)!),
          },
          confirmation ?? IN_ENGLISH,
        ),
      };
    },
  });
}
