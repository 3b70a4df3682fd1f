import type { z } from "zod";
import { alertOperations } from "../alerts/operations.ts";
import { auditOperations } from "../audit/operations.ts";
import { demoOperations } from "../demo/operations.ts";
import { deskOperations } from "../desk/operations.ts";
import { eventOperations } from "../events/operations.ts";
import { conversationOperations } from "../conversations/operations.ts";
import { modelOperations } from "../models/operations.ts";
import { keyOperations } from "../keys/operations.ts";
import { memberOperations } from "../members/operations.ts";
import { templateOperations } from "../templates/operations.ts";
import { triggerOperations } from "../triggers/operations.ts";
import { workflowOperations } from "../workflows/operations/index.ts";
import { workspaceOperations } from "../workspaces/operations.ts";
import { catalogOperations } from "../catalog/operations.ts";
import { connectionOperations } from "../connections/operations.ts";
import { approvalOperations } from "../approvals/operations.ts";
import { runOperations } from "../runs/operations/index.ts";
import type { Operation } from "./define.ts";

const registered = [
  ...workspaceOperations,
  ...memberOperations,
  ...keyOperations,
  ...auditOperations,
  ...workflowOperations,
  ...eventOperations,
  ...alertOperations,
  ...connectionOperations,
  ...catalogOperations,
  ...demoOperations,
  ...deskOperations,
  ...runOperations,
  ...approvalOperations,
  ...conversationOperations,
  ...modelOperations,
  ...triggerOperations,
  ...templateOperations,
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
