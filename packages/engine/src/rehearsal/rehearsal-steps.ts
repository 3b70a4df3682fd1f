import { findStep, type Json, type JsonSchema, schemasFor, type ScriptedResult } from "@heddle/language";
import { type Answer, type StepCall, StepFailure, type Steps } from "../steps/steps.ts";
import type { RehearsalOptions } from "./rehearse.ts";
import { sampleAnswer } from "./sample.ts";

const APPROVED = { approved: true, timedOut: false, by: "sample@example.com", comment: null };

/** An outside world that answers from a script or from schemas, and in which nothing is worth trying twice. */
export function rehearsalSteps(options: RehearsalOptions, onBegin: (call: StepCall) => void): Steps {
  const { catalog, results = {}, read, runCode } = options;
  const counts = new Map<string, number>();
  const scripted = new Map<string, ScriptedResult>();
  const samples = new WeakMap<JsonSchema, Json>();

  function sample({ step, input }: StepCall): Json {
    if (step === "approval.request") return APPROVED;
    const schema = schemasFor(catalog, findStep(catalog, step)!, input).output;
    if (!samples.has(schema)) samples.set(schema, sampleAnswer(step, schema));
    return samples.get(schema)!;
  }

  return {
    // Results are dealt out as calls begin, which is the order in which they are listed.
    onBegin(call) {
      onBegin(call);
      const script = Object.hasOwn(results, call.step) ? results[call.step] : undefined;
      const count = counts.get(call.step) ?? 0;
      const result = Array.isArray(script) ? script[count] : script;
      counts.set(call.step, count + 1);
      if (result) scripted.set(call.key, result);
    },

    async run(call, context) {
      const result = scripted.get(call.key);
      if (result && "error" in result) throw new StepFailure("refused", result.error);
      if (result) return { output: result.output };
      try {
        if (call.step === "code.run" && runCode) return { output: await runCode(call.input, context) };
        if (call.effect !== "read" || !read) return { output: sample(call) };
        return { output: await read(call.step, call.input, context, call.connection) };
      } catch (error) {
        throw new StepFailure("refused", error instanceof Error ? error.message : String(error));
      }
    },

    async ask(question): Promise<Answer> {
      const result = scripted.get(question.key) ?? { output: sample(question) };
      return "error" in result ? { state: "failed", message: result.error } : { state: "done", output: result.output };
    },

    canReconcile: () => false,
    reconcile: async () => ({ state: "unknown" }),
    async withdraw() {},
  };
}
