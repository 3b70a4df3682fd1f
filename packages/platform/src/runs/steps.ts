import { Pending } from "@heddle/connectors";
import { isStepFailure, StepFailure, type Steps } from "@heddle/engine";
import pg from "pg";
import { askApproval, withdrawApprovals } from "../approvals/ask.ts";
import { canReconcile, hasAwaitedTurn, reconcileStep, runStep } from "../connections/run-step.ts";
import type { Platform } from "../kernel/platform.ts";
import { metrics } from "../telemetry/metrics.ts";
import { traced } from "../telemetry/tracing.ts";
import type { ClaimedRun } from "./attempt.ts";
import { isRefusal } from "./sql.ts";
import { askSubWorkflow, withdrawSubWorkflow } from "./sub-workflows.ts";

const LOST_CONNECTION = /^(Connection terminated|timeout exceeded when trying to connect|Client has encountered)/;

/** Connectors report their own network's failures as `StepError`s, so a bare one is the database's. */
function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  if (error instanceof pg.DatabaseError) return !isRefusal(error);
  return error.name.startsWith("PrismaClient") || "syscall" in error || LOST_CONNECTION.test(error.message);
}

/** The outside world of one run. */
export function stepsFor(platform: Platform, run: ClaimedRun): Steps {
  const { tenantId, id: runId } = run;

  function asFailure(error: unknown, step: string): unknown {
    if (isStepFailure(error) || isDatabaseAway(error)) return error;
    platform.log.error({ err: error, runId, step }, "A step threw an unexpected error");
    return new StepFailure("unknown", `${step} met an unexpected error. Your operator can find it in the log.`);
  }

  return {
    async run(call, context) {
      const observe = metrics.stepSeconds.startTimer();
      try {
        const result = await traced("step", { runId, step: call.step }, () =>
          runStep(platform, tenantId, call, context, run),
        );
        observe({ outcome: "succeeded" });
        if (!(result instanceof Pending)) return { output: result };
        return { progress: result.progress, afterMs: result.afterMs, unsent: hasAwaitedTurn(result) };
      } catch (error) {
        observe({ outcome: isStepFailure(error) ? error.outcome : "unknown" });
        throw context.signal.aborted ? context.signal.reason : asFailure(error, call.step);
      }
    },
    canReconcile: ({ step }) => canReconcile(step),
    reconcile: (call, context) =>
      reconcileStep(platform, tenantId, call, context).catch((error: unknown) => {
        throw asFailure(error, call.step);
      }),
    ask: (question) => (question.step === "approval.request" ? askApproval : askSubWorkflow)(platform, run, question),
    withdraw: (question) =>
      question.step === "approval.request"
        ? withdrawApprovals(platform, tenantId, { runId, key: question.key, resumes: question.resumes })
        : withdrawSubWorkflow(platform, run, question),
  };
}
