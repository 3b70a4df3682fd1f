import { isJsonObject, type Json, jsonOrUndefined } from "@heddle/language";
import {
  findOperation,
  type Operation,
  type OperationInput,
  type OperationName,
  type OperationOutput,
  type Principal,
} from "@heddle/platform";
import { z } from "zod";

export type ToolContext = {
  principal: Principal;
  call<Name extends OperationName>(name: Name, input: OperationInput<Name>): Promise<OperationOutput<Name>>;
  /** Where a person can see this page of the app. */
  link(path: string): string;
};

export type Tool<Input extends z.ZodObject = z.ZodObject> = {
  name: string;
  title: string;
  description: string;
  /** The operation whose scope it needs. */
  operation: OperationName;
  /** `draft` changes nothing that runs. `live` can act on the workspace's real systems. */
  effect: "read" | "draft" | "live";
  input: Input;
  /** Text is sent as it is, and anything else as JSON. */
  run(context: ToolContext, input: z.output<Input>): Promise<unknown>;
};

export function defineTool<Input extends z.ZodObject>(tool: Tool<Input>): Tool {
  return tool;
}

/** Some clients send an argument that has no type as its JSON text. */
export function eventOf(given: Json | undefined): Json | undefined {
  const parsed = typeof given === "string" ? jsonOrUndefined(given) : undefined;
  return isJsonObject(parsed) ? parsed : given;
}

function operationNamed(name: OperationName): Operation {
  return findOperation(name)!;
}

/** Some of an operation's own inputs, so that a tool cannot drift from it. */
export function inputsOf<Name extends OperationName, Key extends keyof OperationInput<Name> & string>(
  name: Name,
  ...keys: Key[]
): z.ZodObject<{
  [Each in Key]-?: undefined extends OperationInput<Name>[Each]
    ? z.ZodOptional<z.ZodType<OperationInput<Name>[Each]>>
    : z.ZodType<OperationInput<Name>[Each]>;
}> {
  const { shape } = operationNamed(name).input;
  return z.object(Object.fromEntries(keys.map((key) => [key, shape[key]]))) as never;
}
