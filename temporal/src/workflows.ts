export * from "./runs/workflow.ts";
export * from "./conversations/workflows.ts";
export * from "./triggers/workflow.ts";
