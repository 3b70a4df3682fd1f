import type { StepNode } from "../../tree/workflow.ts";
import { parseDuration } from "../../values/duration.ts";
import type { Context } from "../context.ts";

export function checkStepOptions(context: Context, { options }: StepNode): void {
  if (!options) return;
  const spans = { timeout: options.timeout, "retry.delay": options.retry ? options.retry.delay : undefined };
  for (const [name, span] of Object.entries(spans)) {
    const length = span === undefined ? 1 : parseDuration(span);
    if (length || (length === 0 && name !== "timeout")) continue;
    const message = `The option "${name}" must be a span of time, such as "30s" or "5m", but is ${JSON.stringify(span)}.`;
    context.report({ code: "invalid-value", at: options, input: `options.${name}`, message });
  }
}
