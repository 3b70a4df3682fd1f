import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import type { DeskService } from "./service.ts";
import { requestInput, requestOutput } from "./shapes.ts";
import { findWritten } from "./written.ts";

export const createChecklist = defineStep({
  name: "createChecklist",
  title: "Create a checklist",
  description:
    "Add a checklist of tasks (to-do items) to a service desk request, such as a new employee's onboarding tasks.",
  summary: "Add a checklist to the request",
  effect: "write",
  input: z.object({ request: requestInput, items: z.array(z.string().min(1)).min(1).meta({ title: "Items" }) }),
  output: requestOutput,
  run: (desk: DeskService, { request, items }, context) =>
    desk.update(request, { addItems: items }, context.idempotencyKey),
  reconcile: findWritten,
});
