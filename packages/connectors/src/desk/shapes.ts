import { z } from "zod";
import { listLookup, pickOne } from "../kit/index.ts";
import { REQUEST_STATUSES, type DeskService, type RequestChange } from "./service.ts";

// These are the general shapes. `discover.ts` narrows `fields` and `answers` to the tenant's own.

export const statusInput = z.enum(REQUEST_STATUSES).meta({ title: "Status" });
export const teamInput = z.string().min(1).meta({ title: "Team", "x-ref": "desk.team", "x-role": "recipient" });
const priorityInput = z.string().min(1).meta({ title: "Priority", "x-ref": "desk.priority" });
const assigneeInput = z.email().meta({ title: "Assignee", description: "Their email address.", "x-role": "recipient" });
export const requestInput = z.string().min(1).meta({ title: "Request", description: "Its id or its number." });

export const fieldValues = z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.null()]));

export const details = {
  description: z.string().optional().meta({ title: "Description", "x-multiline": true }),
  team: teamInput.optional(),
  priority: priorityInput.optional(),
  assignee: assigneeInput.optional(),
  requester: z.email().optional().meta({ title: "Requester", description: "Their email address." }),
  fields: fieldValues.optional().meta({ title: "Custom fields" }),
};

const named = z.object({ id: z.string(), name: z.string() }).nullable();

export const requestOutput = z.object({
  id: z.string().meta({ title: "Request id" }),
  number: z.int().meta({ title: "Number" }),
  revision: z.int().meta({ title: "Revision", "x-advanced": true }),
  url: z.string().meta({ title: "Link" }),
  title: z.string().meta({ title: "Title" }),
  description: z.string().meta({ title: "Description" }),
  status: statusInput,
  team: named.meta({ title: "Team" }),
  priority: named.meta({ title: "Priority" }),
  assignee: z.string().nullable().meta({ title: "Assignee's email" }),
  requester: z.string().nullable().meta({ title: "Requester's email" }),
  fields: fieldValues.meta({ title: "Custom fields" }),
  checklist: z.array(z.object({ text: z.string(), done: z.boolean() })).meta({ title: "Checklist" }),
  form: z.string().nullable().meta({ title: "Form" }),
  answers: fieldValues.meta({ title: "Answers on the form" }),
  createdAt: z.string().meta({ title: "Created", format: "date-time" }),
  updatedAt: z.string().meta({ title: "Last changed", format: "date-time" }),
});

export const teamLookup = listLookup(
  "team",
  "Service desk team",
  async (desk: DeskService) => (await desk.setup()).teams,
);
export const priorityLookup = listLookup(
  "priority",
  "Priority",
  async (desk: DeskService) => (await desk.setup()).priorities,
);

/** A run may work out a team's or a priority's name, where the desk wants its id. */
export async function withIds<Input extends Pick<RequestChange, "team" | "priority">>(
  desk: DeskService,
  input: Input,
): Promise<Input> {
  if (!input.team && !input.priority) return input;
  const { teams, priorities } = await desk.setup();
  return {
    ...input,
    team: input.team && pickOne("team", teams, input.team).id,
    priority: input.priority && pickOne("priority", priorities, input.priority).id,
  };
}
