import { findOperation, OperationError, type OperationName, operations } from "@heddle/platform";
import { jsonObject } from "@heddle/platform/operations/shapes";
import { z } from "zod";
import { inputSchemaOf } from "../rest/parameters.ts";
import { defineTool } from "./tool.ts";

function unknownOperation(name: string): OperationError {
  return new OperationError(
    "not_found",
    `There is no operation ${name.slice(0, 100)}. Call list_operations for the names.`,
  );
}

const list = defineTool({
  name: "list_operations",
  title: "List other operations",
  description:
    "What else you may do through call_operation: pause, resume, versions, diff, restore, templates, connections, past events, cancel or resume runs. With a name, that operation's input schema.",
  operation: "workspace.get",
  effect: "read",
  input: z.object({ name: z.string().optional() }),
  async run({ principal }, { name }) {
    if (name === undefined) {
      const allowed = operations.filter(({ scope }) => principal.scopes.includes(scope));
      return { operations: allowed.map(({ name, description }) => `${name}: ${description}`) };
    }
    const operation = findOperation(name);
    if (!operation) throw unknownOperation(name);
    return { name, description: operation.description, scope: operation.scope, input: inputSchemaOf(operation) };
  },
});

export const callTool = defineTool({
  name: "call_operation",
  title: "Call another operation",
  description:
    "Call an operation from list_operations. Some stop or delete things for good, so do those only when the user asks.",
  operation: "workspace.get",
  effect: "live",
  input: z.object({ name: z.string(), input: jsonObject.optional() }),
  run({ call }, { name, input = {} }) {
    if (!findOperation(name)) throw unknownOperation(name);
    return call(name as OperationName, input as never);
  },
});

export const operationTools = [list, callTool];
