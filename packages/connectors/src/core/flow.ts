import { z } from "zod";
import { type Connector, defineStep, jsonValue, type StepDefinition, StepError } from "../kit/index.ts";

/** These steps suspend or nest a run, so the engine carries them out. Only their catalog entries are here. */
async function run(): Promise<never> {
  throw new StepError("refused", "This step can only be a step of the workflow itself.");
}

function flowApp(name: string, title: string, description: string, steps: StepDefinition<unknown>[]): Connector {
  return { name, title, description, connection: "none", config: z.object({}), client: () => null, steps };
}

export const wait = flowApp("wait", "Wait", "Pause a run, for seconds or for months.", [
  defineStep({
    name: "for",
    title: "Wait for a while",
    description: "Pauses, or delays what follows, for a span of time.",
    summary: "Wait {duration}",
    effect: "read",
    input: z.object({
      duration: z
        .string()
        .meta({ title: "How long", description: "Such as 30s, 10m, 4h or 2d.", format: "time-span", "x-role": "time" }),
    }),
    output: z.null(),
    run,
  }),
  defineStep({
    name: "until",
    title: "Wait until a time",
    description: "Pauses until a date and time. A time that has passed does not wait.",
    summary: "Wait until {time}",
    effect: "read",
    input: z.object({ time: z.string().meta({ title: "Until", format: "date-time", "x-role": "time" }) }),
    output: z.null(),
    run,
  }),
]);

export const approval = flowApp("approval", "Approval", "Ask a person before going on.", [
  defineStep({
    name: "request",
    title: "Ask for approval",
    description:
      "Waits until one of the approvers approves or rejects, in the app, in Slack or by email. Check `approved` before acting.",
    summary: "Ask {approvers} to approve",
    effect: "write",
    input: z.object({
      approvers: z
        .array(z.string().meta({ "x-ref": "approval.approver", "x-role": "recipient" }))
        .min(1)
        .meta({ title: "Approvers", description: "Members, teams or email addresses. The first decision stands." }),
      message: z.string().meta({ title: "Question", "x-multiline": true }),
      timeout: z
        .string()
        .meta({
          title: "Give up after",
          description: "Such as 2d. Without it, the run waits for good.",
          format: "time-span",
        })
        .optional(),
    }),
    output: z.object({
      approved: z.boolean(),
      timedOut: z.boolean(),
      by: z.string().nullable(),
      comment: z.string().nullable(),
    }),
    run,
  }),
]);

export const workflows = flowApp("workflows", "Workflows", "Use one workflow inside another.", [
  defineStep({
    name: "call",
    title: "Call a workflow",
    description: "Runs another published workflow as a sub-workflow, waits for it and gives its result.",
    summary: "Run {workflow}",
    effect: "write",
    input: z.object({
      workflow: z.string().meta({ title: "Workflow", "x-ref": "workflows.workflow" }),
      input: jsonValue().meta({ title: "Input" }).optional(),
    }),
    output: jsonValue(),
    run,
  }),
]);

/** Lookups over Heddle's own data, which the platform answers. */
export const PLATFORM_LOOKUPS = [
  { name: "approval.approver", title: "Approver" },
  { name: "workflows.workflow", title: "Workflow" },
];
