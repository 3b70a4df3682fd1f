import { isJsonObject, parseJson, stringifyJson } from "@heddle/language/values/json";
import type { z } from "zod";
import { type Principal, requireScope } from "../access/principal.ts";
import { recordAudit } from "../audit/record.ts";
import type { Platform } from "../kernel/platform.ts";
import { refusalFor } from "./database-errors.ts";
import { changesState, type Operation } from "./define.ts";
import { OperationError } from "./error.ts";
import type { OperationInput, OperationName, OperationOutput } from "./registry.ts";
import { runOnSideThread } from "./side-thread/side-thread.ts";
import { isLarge, TooHeavy } from "./side-thread/weight.ts";

const MAX_ISSUES = 5;

export async function callOperation<Name extends OperationName>(
  platform: Platform,
  principal: Principal,
  name: Name,
  input: OperationInput<Name>,
): Promise<OperationOutput<Name>> {
  // Loaded late because the registry imports the areas, and they import this module.
  const { findOperation } = await import("./registry.ts");
  const operation = findOperation(name);
  if (!operation) throw new OperationError("not_found", `There is no operation ${name}. See /api/openapi.json.`);
  const result = await runAnywhere(platform, principal, operation, input);
  return ("json" in result ? parseJson(result.json) : result.output) as OperationOutput<Name>;
}

/** The same for a caller that wants the output as JSON, and has found the operation. */
export async function runOperation(
  platform: Platform,
  principal: Principal,
  operation: Operation,
  given: unknown,
): Promise<string> {
  const result = await runAnywhere(platform, principal, operation, given);
  return "json" in result ? result.json : stringifyJson(result.output);
}

async function runAnywhere(
  platform: Platform,
  principal: Principal,
  operation: Operation,
  given: unknown,
): Promise<{ output: unknown } | { json: string }> {
  if (!operation.readsTree) return { output: await runHere(platform, principal, operation, given) };
  requireScope(principal, operation.scope);
  const input = stringifyJson(given ?? {});
  try {
    if (!(await isLarge(platform, principal.tenantId, given, input.length))) {
      return { output: await runHere(platform, principal, operation, given) };
    }
  } catch (error) {
    if (!(error instanceof TooHeavy)) throw error;
  }
  return { json: await runOnSideThread(platform, principal, operation.name, input) };
}

/** The one way in for every caller: it checks the scope, validates, runs the handler and audits. */
export async function runHere(
  platform: Platform,
  principal: Principal,
  operation: Operation,
  given: unknown,
): Promise<unknown> {
  requireScope(principal, operation.scope);
  const input = parseStrictly(operation.input, given ?? {});

  let output: unknown;
  try {
    output = await operation.handler({ platform, principal, tenantId: principal.tenantId }, input);
  } catch (error) {
    throw refusalFor(error) ?? error;
  }

  if (changesState(operation)) {
    const details = operation.audit?.(input, output);
    await recordAudit(platform, principal, { action: operation.name, target: idOf(input) ?? idOf(output), details });
  }
  return operation.output.parse(output);
}

/** A misspelt `scopes` or `revision` must not quietly become the default. */
export function parseStrictly<Schema extends z.ZodObject>(schema: Schema, given: unknown): z.output<Schema> {
  const fields = isJsonObject(given) ? given : {};
  const unknown = Object.keys(fields).find((key) => !Object.hasOwn(schema.shape, key) && fields[key] !== undefined);
  if (unknown === undefined) return parseInput(schema, given);
  const known = Object.keys(schema.shape).join(", ");
  const remedy = known ? `Use these: ${known}.` : "Send none.";
  throw new OperationError("invalid_input", `There is no input ${JSON.stringify(unknown.slice(0, 100))}. ${remedy}`);
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, given: unknown): z.output<Schema> {
  const result = schema.safeParse(given);
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, MAX_ISSUES)
    .map((issue) => ({ path: issue.path.join("."), message: issue.message.replace(/^Invalid input: /, "") }));
  const list = issues.map(({ path, message }) => `${path || "the input"}: ${message}`).join("; ");
  throw new OperationError("invalid_input", `Correct the input and try again. ${list}`, { issues });
}

function idOf(value: unknown): string | undefined {
  if (!isJsonObject(value)) return undefined;
  const found = value.id ?? value.runId ?? value.workflowId ?? value.userId;
  return typeof found === "string" ? found : undefined;
}
