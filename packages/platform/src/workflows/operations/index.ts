import { creatingOperations } from "./creating.ts";
import { editingOperations } from "./editing.ts";
import { lifecycleOperations } from "./lifecycle.ts";
import { list } from "./list.ts";
import { publishingOperations } from "./publishing.ts";
import { readingOperations } from "./reading.ts";
import { tryingOperations } from "./trying.ts";

function readingTree<Each extends object>(operation: Each): Each {
  return { ...operation, readsTree: true };
}

export const workflowOperations = [
  list,
  ...[
    ...readingOperations,
    ...creatingOperations,
    ...editingOperations,
    ...tryingOperations,
    ...publishingOperations,
  ].map(readingTree),
  ...lifecycleOperations,
];
