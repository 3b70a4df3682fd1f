import type { Diagnostic, OutlineLine, Workflow } from "@heddle/language";
import { z } from "zod";
import type { Workflow as WorkflowRow } from "../generated/client.ts";
import { isoTime, typed } from "../operations/shapes.ts";

/** Room for the largest workflow that can be stored. */
export const WORKFLOW_BODY_BYTES = 8 * 1024 * 1024;

export const STATUSES = ["active", "paused", "archived"] as const;
export type Status = (typeof STATUSES)[number];

export const ordinal = z.int32().min(1);
export const source = z.string().describe("The whole workflow as TypeScript.");
export const tree = typed<Workflow>("The workflow as a tree.");
export const outline = typed<OutlineLine[]>("The workflow in plain words, a line for each node, with its id.");
export const diagnostics = typed<Diagnostic[]>("Problems. An error blocks publishing; a warning does not.");

export const changes = z.array(z.string()).describe("What changed in the draft, in plain words.");

export const summary = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().nullable(),
  status: z.enum(STATUSES),
  revision: z.number().describe("Rises with each change to the draft."),
  publishedVersion: z.number().nullable(),
  unpublished: z.boolean().describe("Whether the draft differs from what runs."),
  trigger: z.string().nullable(),
  apps: z.array(z.string()),
  ownerId: z.string(),
  createdAt: isoTime,
  updatedAt: isoTime,
});

export type Summary = z.output<typeof summary>;

export function summarize(row: Omit<WorkflowRow, "draft">): Summary {
  return {
    ...row,
    status: row.status as Status,
    trigger: row.triggerName,
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  };
}
