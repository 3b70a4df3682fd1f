import { z } from "zod";
import { defineStep, StepError } from "../kit/index.ts";
import type { DeskService } from "./service.ts";
import { details, requestOutput, statusInput, withIds } from "./shapes.ts";

const MAX_FOUND = 1000;

const { description: _, ...filters } = details;

export const findRequests = defineStep({
  name: "findRequests",
  title: "Find requests",
  description:
    "Search or list the service desk's requests (help desk tickets) by status, team, priority, assignee, age or words. Newest first.",
  summary: "Find requests",
  effect: "read",
  input: z
    .object({
      status: z.array(statusInput).optional().meta({ title: "Status", description: "Any of these." }),
      ...filters,
      text: z.string().min(1).optional().meta({ title: "Words", description: "In the title or the description." }),
      createdAfter: z.iso.datetime({ offset: true }).optional().meta({ title: "Created after" }),
      createdBefore: z.iso.datetime({ offset: true }).optional().meta({ title: "Created before" }),
      limit: z.int().min(1).max(MAX_FOUND).optional().meta({
        title: "At most",
        description: "Takes only the newest so many. Without it, more than 1,000 matches is a failure.",
      }),
    })
    .meta({ "x-filter": true }),
  output: z.object({
    requests: z.array(requestOutput).meta({ title: "Requests" }),
    total: z.int().meta({ title: "How many match" }),
  }),
  async run(desk: DeskService, input) {
    const found = await desk.find({ ...(await withIds(desk, input)), limit: input.limit ?? MAX_FOUND });
    if (input.limit === undefined && found.total > MAX_FOUND) {
      throw new StepError("refused", "More than 1,000 requests match. Add a condition, or set a limit.");
    }
    return found;
  },
});
