export * from "./runs/workflow.ts";
