import { z } from "zod";
import { defineOperation } from "../../operations/define.ts";
import { notFound, OperationError } from "../../operations/error.ts";
import { done, id, jsonValue } from "../../operations/shapes.ts";
import { announce } from "../announce.ts";
import { cancelRun } from "../cancel.ts";
import { prepareStart } from "../published.ts";
import { waitForRun } from "../result.ts";
import { resumeRun } from "../resume.ts";
import { settleStep } from "../settle.ts";
import { storable } from "../../kernel/text.ts";
import { startRun } from "../start.ts";
import { runError, runStatus } from "./shapes.ts";

const CANCEL_WAIT_MS = 8000;

const onLatestVersion = z.boolean().default(false).describe("Go on with the published version, as after a mend.");

export const start = defineOperation({
  name: "runs.start",
  description: "Runs the published version of a workflow now, whatever its trigger. Its writes are real.",
  scope: "runs:write",
  method: "POST",
  path: "/runs",
  input: z.object({
    workflowId: id,
    input: jsonValue.optional().describe("A manual trigger's input, a webhook's body, or another trigger's event."),
    event: jsonValue
      .optional()
      .describe("Instead of input: exactly what the workflow gets, such as a past run's event."),
    idempotencyKey: z.string().min(1).max(500).optional().describe("Repeating it gives the first run."),
    wait: z.boolean().default(false).describe("Hold until the run ends, or 30 s pass."),
  }),
  output: z.object({
    runId: z.string(),
    duplicate: z.boolean(),
    status: runStatus,
    output: jsonValue,
    error: runError,
  }),
  async handler({ platform, tenantId }, { workflowId, idempotencyKey, wait, ...given }) {
    const { version, event } = await prepareStart(platform, tenantId, workflowId, given);
    const eventKey = idempotencyKey && `manual:${idempotencyKey}`;
    const request = { tenantId, workflowId, version, event, eventKey, source: "manual", wait } as const;
    const { runId, duplicate, result } = await startRun(platform, request);
    const known = result ?? (duplicate ? await waitForRun(platform, tenantId, runId, 0) : undefined);
    return { runId, duplicate, ...(known ?? { status: "queued" as const, output: null, error: null }) };
  },
});

export const cancel = defineOperation({
  name: "runs.cancel",
  description: "Stops a run. A write in flight gets a moment to finish; nothing new begins. It gives the status then.",
  scope: "runs:write",
  method: "POST",
  path: "/runs/{id}/cancel",
  input: z.object({ id }),
  output: z.object({ status: runStatus }),
  async handler({ platform, tenantId }, input) {
    await cancelRun(platform, tenantId, input.id);
    return waitForRun(platform, tenantId, input.id, Date.now() + CANCEL_WAIT_MS);
  },
});

export const resume = defineOperation({
  name: "runs.resume",
  description: "Goes on with a failed or cancelled run from where it stopped. No finished write is repeated.",
  scope: "runs:write",
  method: "POST",
  path: "/runs/{id}/resume",
  input: z.object({ id, onLatestVersion }),
  output: z.object({ version: z.int() }),
  audit: (_input, { version }) => ({ version }),
  handler: ({ platform, tenantId }, input) => resumeRun(platform, tenantId, input.id, input),
});

export const resumeMany = defineOperation({
  name: "runs.resumeMany",
  description: "Resumes several runs, and says why any of them could not be.",
  scope: "runs:write",
  method: "POST",
  path: "/runs/resume",
  input: z.object({ ids: z.array(id).min(1).max(500), onLatestVersion }),
  output: z.object({
    resumed: z.array(z.string()),
    refused: z.array(z.object({ id: z.string(), reason: z.string() })),
  }),
  audit: (_input, { resumed }) => ({ resumed }),
  async handler({ platform, tenantId }, input) {
    const resumed: string[] = [];
    const refused: { id: string; reason: string }[] = [];
    for (const runId of new Set(input.ids)) {
      try {
        await resumeRun(platform, tenantId, runId, input);
        resumed.push(runId);
      } catch (error) {
        if (!(error instanceof OperationError)) throw error;
        refused.push({ id: runId, reason: error.message });
      }
    }
    return { resumed, refused };
  },
});

export const settle = defineOperation({
  name: "runs.settle",
  description: "Says what to do about a write that may or may not have gone through. Check the service first.",
  scope: "runs:write",
  method: "POST",
  path: "/runs/{id}/settle",
  input: z.object({
    id,
    key: z.string().max(2000).optional().describe("The step's entry. Needed only when several need attention."),
    action: z
      .enum(["retry", "done", "skip", "fail"])
      .describe("retry: send it again. done: it went through. skip: go on without it. fail: treat it as failed."),
    output: jsonValue.optional().describe("With done: the result that later steps get. Otherwise they get null."),
  }),
  output: done,
  audit: ({ key, action }) => ({ key, action }),
  async handler({ platform, tenantId, principal }, { id: runId, key, action, output }) {
    await settleStep(platform, tenantId, { runId, key }, { action, output, by: principal.name });
    return { ok: true as const };
  },
});

export const feedback = defineOperation({
  name: "runs.feedback",
  description: "Records whether a run's result was useful.",
  scope: "workflows:write",
  method: "POST",
  path: "/runs/{id}/feedback",
  input: z.object({ id, useful: z.boolean(), reason: z.string().trim().max(4000).optional() }),
  output: done,
  async handler({ platform, tenantId }, { id: runId, useful, reason }) {
    const data = { useful, feedback: reason ? storable(reason, 4000) : null };
    const { count } = await platform.db.tenant(tenantId, (tx) => tx.run.updateMany({ where: { id: runId }, data }));
    if (count === 0) throw notFound("run");
    announce(platform, tenantId, `run:${runId}`);
    return { ok: true as const };
  },
});
