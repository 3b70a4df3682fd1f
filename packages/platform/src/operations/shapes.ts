import { isJsonObject, type Json, type JsonObject } from "@heddle/language/values/json";
import { z } from "zod";

/** Any JSON, big integers included. It is passed through untouched. */
export const jsonValue = z.custom<Json>((value) => value !== undefined, "expected a JSON value");

export const jsonObject = z.custom<JsonObject>(isJsonObject, "expected an object").meta({ type: "object" });

/** An output that is described by its TypeScript type, and too large or deep to be worth validating. */
export function typed<Value>(description: string): z.ZodType<Value, Value> {
  return z.custom<Value>().meta({ description });
}

export const id = z.string().min(1).max(200);

export const label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .refine((text) => !text.includes("\0"), "expected text without NUL characters");

export const isoTime = z.string().meta({ format: "date-time" });

export const done = z.object({ ok: z.literal(true) });

export const stoppedWorkflows = z
  .array(z.object({ id: z.string(), name: z.string() }))
  .describe("The workflows that this has stopped, since whoever published them may no longer use a connection");
