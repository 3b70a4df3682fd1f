import { setTimeout as sleep } from "node:timers/promises";
import { Pending, type StepContext } from "@heddle/connectors";
import type { RehearsalOptions } from "@heddle/engine";
import type { Json } from "@heddle/language";
import { runStep, type StepCall } from "../connections/run-step.ts";
import type { OperationContext } from "../operations/define.ts";
import { workAllowance } from "../operations/side-thread/weight.ts";

type Tenant = Pick<OperationContext, "platform" | "tenantId">;

/** What one request's rehearsals share. On the main thread, they throw `TooHeavy` once they have done too much. */
export function rehearsingFor(tenant: Tenant): Pick<RehearsalOptions, "runCode" | "onWork"> {
  return {
    runCode: (input, context) => runToEnd(tenant, { step: "code.run", input }, context),
    onWork: workAllowance(),
  };
}

export function realReadsFor(tenant: Tenant): Pick<RehearsalOptions, "read"> {
  return { read: (step, input, context, connection) => runToEnd(tenant, { step, input, connection }, context) };
}

/** Nothing durable stands behind a rehearsal, so a step that pauses is waited for here, until its time-out. */
async function runToEnd({ platform, tenantId }: Tenant, call: StepCall, context: StepContext): Promise<Json> {
  let result = await runStep(platform, tenantId, call, context);
  while (result instanceof Pending) {
    await sleep(result.afterMs, undefined, { signal: context.signal });
    result = await runStep(platform, tenantId, call, { ...context, progress: result.progress });
  }
  return result;
}
