import type { JsonObject } from "@heddle/language";
import type { z } from "zod";
import type { Principal } from "../access/principal.ts";
import type { Scope } from "../access/scopes.ts";
import type { Platform } from "../kernel/platform.ts";

export type OperationContext = { platform: Platform; principal: Principal; tenantId: string };

export type Operation<
  Name extends string = string,
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> = {
  name: Name;
  description: string;
  scope: Scope;
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Below `/api`, with inputs in braces: `/workflows/{id}/publish`. The rest come from the query or the body. */
  path: string;
  /** A POST that changes nothing, and so is not audited. A GET never does. */
  readOnly?: boolean;
  /** For an upload. By default a request may hold 2 MB. */
  maxBodyBytes?: number;
  /** Its work grows with the workflow in its input, or the one that its `id` names. A large one takes it off the main thread. */
  readsTree?: boolean;
  input: Input;
  /** Fields that this does not declare are removed from the reply. */
  output: Output;
  /** What the audit log records besides the target's id. Inputs are never recorded by default: they may be secret. */
  audit?(input: z.output<Input>, output: z.input<Output>): JsonObject;
  handler(context: OperationContext, input: z.output<Input>): Promise<z.input<Output>>;
};

export function defineOperation<const Name extends string, Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Name, Input, Output>,
): Operation<Name, Input, Output> {
  return operation;
}

export function changesState(operation: Operation): boolean {
  return operation.method !== "GET" && !operation.readOnly;
}
