import { setTimeout as sleep } from "node:timers/promises";
import { Pending, type StepContext } from "@heddle/connectors";
import type { RehearsalOptions } from "@heddle/engine";
import type { Json } from "@heddle/language";
import { runStep, type StepCall } from "../connections/run-step.ts";
import type { OperationContext } from "../operations/define.ts";

type Tenant = Pick<OperationContext, "platform" | "tenantId">;

export function sandboxFor(tenant: Tenant): Pick<RehearsalOptions, "runCode"> {
  return { runCode: (input, context) => runToEnd(tenant, { step: "code.run", input }, context) };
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
