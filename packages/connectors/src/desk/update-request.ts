import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import type { DeskService } from "./service.ts";
import { details, requestInput, requestOutput, statusInput, withIds } from "./shapes.ts";
import { findWritten } from "./written.ts";

export const updateRequest = defineStep({
  name: "updateRequest",
  title: "Update a request",
  description:
    "Change a service desk request (ticket): close or resolve it, escalate its priority, or set its fields. The rest stays.",
  summary: "Update the request",
  effect: "write",
  input: z.object({
    request: requestInput,
    status: statusInput.optional(),
    title: z.string().min(1).optional().meta({ title: "Title" }),
    ...details,
  }),
  output: requestOutput,
  run: async (desk: DeskService, { request, ...change }, context) =>
    desk.update(request, await withIds(desk, change), context.idempotencyKey),
  reconcile: findWritten,
});
