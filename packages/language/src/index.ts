export type * from "./catalog/catalog.ts";
export type * from "./catalog/schema.ts";
export type * from "./check/diagnostic.ts";
export type * from "./edits/edit.ts";
export type * from "./tree/expression.ts";
export * from "./tree/workflow.ts";
export * from "./values/json.ts";
