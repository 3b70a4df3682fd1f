export { checkConnectionUse } from "./access.ts";
export { withClient } from "./clients.ts";
export { findInbound } from "./find.ts";
export { guardFor } from "./guard.ts";
export { canReconcile, reconcileStep, runStep } from "./run-step.ts";
export { createConnection, deleteConnection, updateConnection } from "./save.ts";
export { type ConnectionView, listConnections } from "./view.ts";
