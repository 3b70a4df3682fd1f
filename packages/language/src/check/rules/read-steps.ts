import { findStep } from "../../catalog/find.ts";
import type { Expression } from "../../tree/expression.ts";
import type { Context } from "../context.ts";
import { explainUnknownStep } from "./unknown-step.ts";

/** A list of the steps that an agent may call. Each must exist, and only read. */
export function checkReadSteps(context: Context, list: Expression): void {
  for (const item of list.kind === "array" ? list.items : []) {
    if (item.kind !== "literal" || typeof item.value !== "string" || context.isFull()) continue;
    const step = findStep(context.catalog, item.value);
    if (!step) {
      const { message, suggestions } = explainUnknownStep(context.catalog, item.value);
      context.report({ code: "unknown-step", at: item, message, suggestions });
    } else if (
      ![step.effect, ...Object.values(step.effectBy?.cases ?? {})].includes("read") ||
      /^(ai|code|wait)\./.test(step.name)
    ) {
      const message = `An agent can only read from other systems, so it cannot be given ${step.name}. Make that a step of its own, after the agent.`;
      context.report({ code: "invalid-value", at: item, message });
    }
  }
}
