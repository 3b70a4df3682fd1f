export { readTime } from "./dates.ts";
export { evaluate, Evaluation, nameOf, type Surroundings } from "./evaluate.ts";
export { evaluateInput, prepareInput } from "./input.ts";
export { checkSize, weigh } from "./limits.ts";
export { Scope } from "./scope.ts";
export { Shape } from "./shape.ts";
export { escapeForSink } from "./sinks.ts";
export { describeValue, EvaluationError, isObject, type Value, type ValueObject } from "./value.ts";
