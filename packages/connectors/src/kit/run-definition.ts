import type { Json, JsonObject } from "@heddle/language";
import type { z } from "zod";
import type { Pending, Reconciled, StepContext, StepDefinition } from "./contracts.ts";
import { StepError } from "./step-error.ts";

export function describeIssues(error: z.ZodError): string {
  return error.issues.map(({ path, message }) => (path.length ? `${path.join(".")}: ${message}` : message)).join("; ");
}

/** Applies defaults. `null` in an optional input that cannot hold it means that the input was left out. */
function parseInput<Schema extends z.ZodType>(schema: Schema, input: JsonObject): z.output<Schema> {
  const first = schema.safeParse(input);
  if (first.success) return first.data;
  const refused = new Set(first.error.issues.map((issue) => issue.path[0]));
  const kept = Object.entries(input).filter(([name, value]) => value !== null || !refused.has(name));
  const second = schema.safeParse(Object.fromEntries(kept));
  if (second.success) return second.data;
  throw new StepError("refused", `The input is not valid. ${describeIssues(second.error)}`);
}

export async function runDefinition<Client>(
  step: StepDefinition<Client>,
  client: Client,
  input: JsonObject,
  context: StepContext,
): Promise<Json | Pending> {
  return ((await step.run(client, parseInput(step.input, input), context)) ?? null) as Json | Pending;
}

export async function reconcileDefinition<Client>(
  step: StepDefinition<Client>,
  client: Client,
  input: JsonObject,
  context: StepContext,
): Promise<Reconciled> {
  if (!step.reconcile) return { state: "unknown" };
  return (await step.reconcile(client, parseInput(step.input, input), context)) as Reconciled;
}
