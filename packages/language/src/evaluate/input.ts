import type { JsonSchema } from "../catalog/schema.ts";
import type { Expression, ObjectExpression } from "../tree/expression.ts";
import type { Json, JsonObject } from "../values/json.ts";
import { validateValue } from "../values/validate.ts";
import { writeBody } from "./body-text.ts";
import { Evaluation, type Surroundings } from "./evaluate.ts";
import { checkSize } from "./limits.ts";
import type { Scope } from "./scope.ts";
import { Shape } from "./shape.ts";
import { type IsMarkdown, type Piece, Tracer, writeForSink } from "./sink-text.ts";
import { EvaluationError, isObject, setOwn, type Value, type ValueObject } from "./value.ts";

export type InputSurroundings = Surroundings & { isMarkdown?: IsMarkdown };

const within = (path: string, key: string | number): string => (path === "" ? String(key) : `${path}.${key}`);

/** A step's input, ready to send: escaped for its sinks, with nothing unresolved, and valid. */
export function evaluateInput(
  input: ObjectExpression,
  schema: JsonSchema,
  scope: Scope,
  surroundings: InputSurroundings = {},
): JsonObject {
  return finish(new InputBuilder(scope, surroundings).build(input, Shape.of(schema), ""), schema);
}

/** The same for an input that code or a model made, where no text is trusted. */
export function prepareInput(input: Value, schema: JsonSchema): JsonObject {
  return finish(escapeAll(input, Shape.of(schema), ""), schema);
}

function finish(value: Value, schema: JsonSchema): JsonObject {
  checkSize(value, "The step's input");
  const input = toJson(value, Shape.of(schema), "");
  const problems = validateValue(schema, input);
  if (problems.length > 0) throw new EvaluationError(problems.map(({ message }) => message).join(" "));
  return input as JsonObject;
}

function toJson(value: Value, shape: Shape | undefined, path: string, inFilter = false): Json {
  const filters = inFilter || shape?.filter;
  if (typeof value === "number" && !Number.isFinite(value)) {
    throw new EvaluationError(`${path} is ${value}. Check the numbers that it is made from.`);
  }
  if (Array.isArray(value)) return value.map((item, at) => toJson(item, shape?.item, within(path, at), filters));
  if (!isObject(value)) return value ?? null;
  for (const key of shape?.required ?? []) {
    const given = Object.hasOwn(value, key) ? value[key] : false;
    if (given === undefined || (given === null && !shape?.field(key)?.allowsNull)) {
      const problem = `${within(path, key)} is required, but it is ${given}.`;
      throw new EvaluationError(`${problem} Give it a fallback with ??, or check it first.`);
    }
  }
  const object: ValueObject = {};
  for (const key in value) {
    if (value[key] !== undefined)
      setOwn(object, key, toJson(value[key], shape?.field(key), within(path, key), filters));
    else if (filters) {
      const problem = `${within(path, key)} has no value, so the filter would match every record.`;
      throw new EvaluationError(`${problem} Give it a fallback with ??, or check it first.`);
    }
  }
  return object as JsonObject;
}

function escapeAll(value: Value, shape: Shape | undefined, path: string, depth = 0): Value {
  if (!shape) return value;
  if (typeof value === "string") return shape.sink ? writeForSink(shape.sink, [{ text: value }], path) : value;
  if (typeof value !== "object" || value === null) return value;
  if (depth === 0) checkSize(value, "The step's input");
  if (Array.isArray(value)) {
    return value.map((item, at) => escapeAll(item, shape.item, within(path, at), depth + 1));
  }
  const object: ValueObject = {};
  for (const key in value) {
    setOwn(object, key, escapeAll(value[key], shape.field(key), within(path, key), depth + 1));
  }
  return object;
}

/** Walks an input's expression beside its schema. */
class InputBuilder {
  readonly #evaluation: Evaluation;
  readonly #scope: Scope;
  readonly #isMarkdown: IsMarkdown | undefined;

  constructor(scope: Scope, surroundings: InputSurroundings) {
    this.#evaluation = new Evaluation(surroundings);
    this.#scope = scope;
    this.#isMarkdown = surroundings.isMarkdown;
  }

  build(e: Expression, shape: Shape | undefined, path: string): Value {
    if (!shape || e.kind === "raw") return this.#evaluation.value(e, this.#scope);
    if (e.kind === "object") return this.#object(e, shape, path);
    if (e.kind === "array" && e.items.every((item) => item.kind !== "spread")) {
      return e.items.map((item, at) => this.build(item, shape.item, within(path, at)));
    }
    if (e.kind === "conditional") {
      return this.build(this.#evaluation.value(e.test, this.#scope) ? e.whenTrue : e.whenFalse, shape, path);
    }
    if (!shape.sink) return escapeAll(this.#evaluation.value(e, this.#scope), shape, path);
    const { value, pieces, source } = new Tracer(this.#evaluation).trace(e, this.#scope);
    if (typeof value !== "string") return escapeAll(value, shape, path);
    return writeForSink(shape.sink, pieces ?? [{ text: value, source }], path, this.#isMarkdown);
  }

  #object(e: ObjectExpression, shape: Shape, path: string): ValueObject {
    const object: ValueObject = {};
    let body: { key: string; typedBy: string; value: Value; pieces?: Piece[] } | undefined;
    for (const entry of e.entries) {
      if (entry.kind === "spread") {
        const spread = this.build(entry.value, shape, path);
        for (const [key, value] of Object.entries(spread ?? {})) setOwn(object, key, value);
      } else {
        const key = entry.kind === "property" ? entry.key : this.#evaluation.text(entry.key, this.#scope);
        const field = shape.field(key);
        const typedBy = field?.typedBy;
        if (typedBy) body = { key, typedBy, ...new Tracer(this.#evaluation).trace(entry.value, this.#scope) };
        setOwn(object, key, typedBy ? body!.value : this.build(entry.value, field, within(path, key)));
      }
    }
    // Only now are the headers known, wherever they stand.
    if (body?.pieces && object[body.key] === body.value)
      object[body.key] = writeBody(body.pieces, object[body.typedBy]);
    return object;
  }
}
