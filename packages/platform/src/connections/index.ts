export { checkConnectionUse } from "./access.ts";
export { withClient } from "./clients.ts";
export { guardFor } from "./guard.ts";
export { canReconcile, reconcileStep, runStep } from "./run-step.ts";
export { createConnection, deleteConnection } from "./save.ts";
export { listConnections } from "./view.ts";
