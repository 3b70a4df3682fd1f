import type * as t from "@babel/types";
import type { JsonSchema } from "../catalog/schema.ts";
import { advise, nearMatches } from "../check/suggest.ts";
import { constantValue } from "../tree/constants.ts";
import type { Expression } from "../tree/expression.ts";
import { inputAt } from "../tree/expressions.ts";
import type { StepOptions, WorkflowTest } from "../tree/workflow.ts";
import { schemaAtPath } from "../catalog/resolve-schema.ts";
import { isJsonObject, type Json } from "../values/json.ts";
import { validateValue } from "../values/validate.ts";
import { readExpression } from "./expressions.ts";
import type { Reader } from "./reader.ts";

const TEXT: JsonSchema = { type: "string" };
const COUNT: JsonSchema = { type: "integer", minimum: 1 };

function closed(properties: Record<string, JsonSchema>, required: string[] = []): JsonSchema {
  return { type: "object", properties, required, additionalProperties: false };
}

const RETRY = {
  ...closed({ attempts: COUNT, delay: TEXT }, ["attempts"]),
  type: ["object", "boolean", "integer"],
  minimum: 0,
};
const STEP_OPTIONS = closed({ retry: RETRY as JsonSchema, timeout: TEXT, connection: TEXT });
const RESULT: JsonSchema = {
  ...closed({ output: {}, error: TEXT }),
  anyOf: [{ required: ["output"] }, { required: ["error"] }],
};
const CALL = closed({ step: TEXT, input: { type: "object" }, mentions: { type: "array", items: TEXT } }, ["step"]);
const TEST = closed(
  {
    name: TEXT,
    trigger: {},
    results: { type: "object", additionalProperties: { anyOf: [RESULT, { type: "array", items: RESULT }] } },
    now: { type: "string", format: "date-time" },
    expect: closed({ status: { enum: ["succeeded", "failed"] }, output: {}, calls: { type: "array", items: CALL } }),
  },
  ["name", "trigger", "expect"],
);

/** A setting is stored as data, so it must be written out in full and have the right shape. */
function readSetting(reader: Reader, syntax: t.Node, label: string, schema: JsonSchema): Json | undefined {
  const before = reader.diagnostics.length;
  const expression = readExpression(reader, syntax);
  const value = constantValue(expression);
  if (reader.diagnostics.length > before) return undefined;
  if (value === undefined) {
    if (!reader.refusedNames.has(reader.text(syntax)))
      reader.unsupported(syntax, `Write ${label} out in full, with no names or calculations.`);
    return undefined;
  }
  const problems = validateValue(schema, value);
  const problem = problems.find(({ message }) => message.endsWith("not allowed here.")) ?? problems[0];
  if (!problem) return value;
  const path = problem.path.split(".");
  const span = reader.parts.get(partAt(expression, path));
  if (problem.message.endsWith("not allowed here.")) {
    const known = Object.keys(schemaAtPath(schema, path.slice(0, -1))?.properties ?? RESULT.properties!);
    const matches = nearMatches(path.at(-1)!, known);
    const message = `There is no "${problem.path}" in ${label}. ${advise(matches, known)}`;
    reader.report("unknown-input", syntax, message, {
      ...span,
      ...(matches.suggestions.length > 0 && { suggestions: matches.suggestions }),
    });
  } else {
    const code = problem.message.endsWith("is required.")
      ? "missing-input"
      : problem.message.includes(", but is ")
        ? "type-mismatch"
        : "invalid-value";
    reader.report(code, syntax, `In ${label}: ${problem.message}`, span);
  }
  return undefined;
}

function partAt(expression: Expression, path: string[]): Expression {
  if (expression.kind !== "object" || path.length === 0) return expression;
  return inputAt(expression, path) ?? partAt(expression, path.slice(0, -1));
}

export function readText(reader: Reader, syntax: t.Node, label: string): string | undefined {
  return readSetting(reader, syntax, label, TEXT) as string | undefined;
}

export function readStepOptions(reader: Reader, syntax: t.Node): StepOptions | undefined {
  const given = readSetting(reader, syntax, "the step's options", STEP_OPTIONS);
  if (!isJsonObject(given)) return undefined;
  const { retry, ...rest } = given;
  const options = rest as StepOptions;
  if (retry === false || retry === 0) options.retry = false;
  else if (isJsonObject(retry)) options.retry = retry as StepOptions["retry"];
  else if (retry !== undefined && retry !== true) options.retry = { attempts: Number(retry) };
  return Object.keys(options).length > 0 ? reader.locate(options, syntax) : undefined;
}

export function readTriggerOptions(reader: Reader, syntax: t.Node): { connection?: string } {
  return (readSetting(reader, syntax, "the trigger's options", closed({ connection: TEXT })) ?? {}) as {
    connection?: string;
  };
}

export function readEachOptions(reader: Reader, syntax: t.Node): { concurrency?: number } {
  const schema = closed({ concurrency: { ...COUNT, maximum: Number.MAX_SAFE_INTEGER } });
  return (readSetting(reader, syntax, "the options of each", schema) ?? {}) as { concurrency?: number };
}

export function readTests(reader: Reader, syntax: t.Node): WorkflowTest[] {
  if (syntax.type !== "ArrayExpression") {
    reader.unsupported(syntax, "Write tests as a list: tests: [{ name, trigger, expect }].");
    return [];
  }
  return syntax.elements.flatMap((element) => {
    const test = element && (readSetting(reader, element, "the test", TEST) as WorkflowTest | undefined);
    return test ? [reader.locate(test, element)] : [];
  });
}
