import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import type { DeskService } from "./service.ts";
import { details, requestInput, requestOutput, teamInput, withIds } from "./shapes.ts";
import { findWritten } from "./written.ts";

export const assignRequest = defineStep({
  name: "assignRequest",
  title: "Assign a request",
  description: "Route or hand a service desk request (ticket) to a team, and to one person in it if you like.",
  summary: "Assign the request to {team}",
  effect: "write",
  input: z.object({ request: requestInput, team: teamInput, assignee: details.assignee }),
  output: requestOutput,
  run: async (desk: DeskService, { request, ...change }, context) =>
    desk.update(request, await withIds(desk, change), context.idempotencyKey),
  reconcile: findWritten,
});
