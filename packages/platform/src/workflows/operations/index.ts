import { creatingOperations } from "./creating.ts";
import { editingOperations } from "./editing.ts";
import { lifecycleOperations } from "./lifecycle.ts";
import { list } from "./list.ts";
import { publishingOperations } from "./publishing.ts";
import { readingOperations } from "./reading.ts";
import { tryingOperations } from "./trying.ts";

export const workflowOperations = [
  list,
  ...readingOperations,
  ...creatingOperations,
  ...editingOperations,
  ...tryingOperations,
  ...publishingOperations,
  ...lifecycleOperations,
];
