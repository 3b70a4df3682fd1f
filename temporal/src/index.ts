export { workflowBundle } from "./bundle.ts";
export { startWorker } from "./worker.ts";
