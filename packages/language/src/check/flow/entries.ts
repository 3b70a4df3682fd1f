import type { StepEntry, TriggerEntry } from "../../catalog/catalog.ts";
import { findStep, findTrigger } from "../../catalog/find.ts";
import { followsInput } from "../../catalog/schemas-for.ts";
import type { ObjectExpression } from "../../tree/expression.ts";
import type { StepNode, Trigger } from "../../tree/workflow.ts";
import { FAILED, type Type } from "../../types/type.ts";
import type { Context } from "../context.ts";
import { expectType } from "../fit/expect.ts";
import { infer } from "../infer/infer.ts";
import { checkConnection } from "../rules/connection.ts";
import { checkFixedInput } from "../rules/fixed-input.ts";
import { checkNotHidden } from "../rules/hidden-name.ts";
import { checkSchedule } from "../rules/schedule.ts";
import { checkSpecialInputs } from "../rules/special-inputs.ts";
import { checkStepOptions } from "../rules/step-options.ts";
import { reportUnknownStep, reportUnknownTrigger } from "../rules/unknown-step.ts";
import { signatureOf } from "./signature.ts";

/** Gives the type of the step's result. */
export function checkStep(context: Context, node: StepNode): Type {
  const entry = findStep(context.catalog, node.step);
  if (!entry) reportUnknownStep(context, node);
  else checkNotHidden(context, node.step.split(".")[0]!);
  checkStepOptions(context, node);
  if (entry) checkConnection(context, entry.name, node.options?.connection);
  return checkInput(context, entry, node.input);
}

/** Gives the type of the event. */
export function checkTrigger(context: Context, trigger: Trigger): Type {
  const entry = findTrigger(context.catalog, trigger.name);
  if (!entry) reportUnknownTrigger(context, trigger);
  else checkConnection(context, entry.name, trigger.connection);
  const before = context.counts.error;
  const event = checkInput(context, entry, trigger.input);
  if (context.counts.error > before) return event;
  if (!checkFixedInput(context, trigger.input)) return FAILED;
  if (entry?.delivery === "schedule") checkSchedule(context, trigger.input);
  return event;
}

function checkInput(context: Context, entry: StepEntry | TriggerEntry | undefined, input: ObjectExpression): Type {
  const first = context.diagnostics.length;
  const given = infer(context, input);
  if (!entry) return FAILED;
  const { input: wanted, output } = signatureOf(context.catalog, entry, input);
  expectType(context, input, given, wanted, { entry: entry.name });
  if (wanted.kind === "object") checkSpecialInputs(context, input, given, wanted);
  if (context.diagnostics.length === first) return output;
  const faults = context.diagnostics.slice(first).filter(({ severity }) => severity === "error");
  // When the input that shapes the result is at fault, nothing can be said about the result.
  const shapeless = faults.some(
    (fault) => followsInput(entry.output) || (entry.variants && fault.input === entry.variants.by),
  );
  return shapeless ? FAILED : output;
}
