export type * from "./catalog/catalog.ts";
export type * from "./catalog/schema.ts";
export type * from "./check/diagnostic.ts";
export type * from "./edits/edit.ts";
export type * from "./tree/expression.ts";
export * from "./tree/workflow.ts";
export * from "./values/json.ts";
export { findApp, findStep, findTrigger } from "./catalog/find.ts";
export { alternativesOf, resolveSchema, schemaAtPath, typesOf } from "./catalog/resolve-schema.ts";
export { schemasFor } from "./catalog/schemas-for.ts";
export * from "./tree/constants.ts";
export * from "./tree/expressions.ts";
export * from "./tree/nodes.ts";
export * from "./values/duration.ts";
export * from "./values/validate.ts";
export { describeSchedule } from "./schedule/describe.ts";
export type { Schedule } from "./schedule/schedule.ts";
export { anchorSchedule, latestTick, nextTicks } from "./schedule/ticks.ts";
export { applyEdits } from "./edits/apply.ts";
export { freshName, namesIn } from "./edits/declarations.ts";
export { type Conflict, type Merge, mergeWorkflows } from "./edits/merge.ts";
export { sameData } from "./edits/same.ts";
export * from "./views/describe-change.ts";
export { describeCondition, describeExpression } from "./views/describe-expression.ts";
export { describeNode, describeSlot, describeTrigger } from "./views/describe-node.ts";
export * from "./views/diff.ts";
export * from "./views/graph.ts";
export * from "./views/outline.ts";
export { parseField } from "./parse/field.ts";
export {
  parseExpression,
  parseStatements,
  parseWorkflow,
  type ParsedExpression,
  type ParsedWorkflow,
} from "./parse/parse.ts";
export type { Locations, Span } from "./parse/reader.ts";
export { printAnnotation } from "./print/annotation.ts";
export { printExpression } from "./print/expression.ts";
export { printField } from "./print/field.ts";
export { printStatements } from "./print/statements.ts";
export { printWorkflow } from "./print/workflow.ts";
export { LIMITS } from "./tree/limits.ts";
export { escapeForSink, evaluate, EvaluationError, Scope } from "./evaluate/index.ts";
export { checkSource } from "./check/check-source.ts";
export { checkWorkflow } from "./check/check.ts";
export type { CheckOptions } from "./check/context.ts";
export { schemaOfExpression, scopeAt, type ScopeEntry } from "./check/inspect.ts";
export { bindNames, listNames, type NameUse } from "./check/names.ts";
export { nearMatches } from "./check/suggest.ts";
export { usesOfCode } from "./parse/code-uses.ts";
export { loadWorkflow } from "./stored/load.ts";
export { generateSdk } from "./sdk/generate.ts";
