import type { Workflow } from "../tree/workflow.ts";
import type { Edit } from "./edit.ts";

/** What one edit gives back. */
export type Applied = { workflow: Workflow; undo: Edit[] };

/** Stops a batch. Its message is for the person or model that asked for the edit. */
export class EditRefusal extends Error {}

export function refuse(message: string): never {
  throw new EditRefusal(message);
}
