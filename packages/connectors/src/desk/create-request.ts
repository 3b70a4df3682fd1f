import { z } from "zod";
import { defineStep } from "../kit/index.ts";
import type { DeskService } from "./service.ts";
import { details, requestOutput, withIds } from "./shapes.ts";
import { findWritten } from "./written.ts";

export const createRequest = defineStep({
  name: "createRequest",
  title: "Create a request",
  description: "Open, file or raise a new request (help desk ticket, IT issue) in the service desk.",
  summary: "Open a request: {title}",
  effect: "write",
  input: z.object({ title: z.string().min(1).meta({ title: "Title" }), ...details }),
  output: requestOutput,
  run: async (desk: DeskService, input, context) => desk.create(await withIds(desk, input), context.idempotencyKey),
  reconcile: findWritten,
});
