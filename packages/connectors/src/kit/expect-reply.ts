import type { Json } from "@heddle/language";
import type { z } from "zod";
import { errorDetail } from "./failures.ts";
import { StepError } from "./step-error.ts";

/** A 2xx is success only if its body is what the service sends on success. Anything else leaves the outcome unknown. */
export function expectReply<Schema extends z.ZodType>(service: string, schema: Schema, body: Json): z.output<Schema> {
  const parsed = schema.safeParse(body);
  if (parsed.success) return parsed.data;
  throw new StepError("unknown", `${service} gave an unexpected reply: ${errorDetail(body) || "it was empty."}`);
}
