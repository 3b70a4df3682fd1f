import type { z } from "zod";
import { alertOperations } from "../alerts/operations.ts";
import { auditOperations } from "../audit/operations.ts";
import { keyOperations } from "../keys/operations.ts";
import { memberOperations } from "../members/operations.ts";
import { workspaceOperations } from "../workspaces/operations.ts";
import { catalogOperations } from "../catalog/operations.ts";
import { connectionOperations } from "../connections/operations.ts";
import type { Operation } from "./define.ts";

const registered = [
  ...workspaceOperations,
  ...memberOperations,
  ...keyOperations,
  ...auditOperations,
  ...alertOperations,
  ...connectionOperations,
  ...catalogOperations,
  // One line for each area.
];

type Named<Name> = Extract<(typeof registered)[number], { name: Name }>;

export type OperationName = (typeof registered)[number]["name"];
export type OperationInput<Name extends OperationName> = z.input<Named<Name>["input"]>;
export type OperationOutput<Name extends OperationName> = z.output<Named<Name>["output"]>;

export const operations: readonly Operation[] = registered;

const byName = new Map(operations.map((operation) => [operation.name, operation]));

export function findOperation(name: string): Operation | undefined {
  return byName.get(name);
}
