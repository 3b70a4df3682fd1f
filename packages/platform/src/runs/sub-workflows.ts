import type { Answer, Question } from "@heddle/engine";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import type { ClaimedRun } from "./attempt.ts";
import { cancelRun } from "./cancel.ts";
import { findRunOfEvent } from "./insert.ts";
import { prepareStart } from "./published.ts";
import { readResult } from "./result.ts";
import { resumeRun } from "./resume.ts";
import { storable } from "../kernel/text.ts";
import { startRun } from "./start.ts";
import { isFinished } from "./status.ts";

const MOST_DEPTH = 10;

const eventKeyOf = (run: ClaimedRun, { key }: Question): string => `call:${run.id}:${key}`;
const targetOf = ({ input }: Question): string => storable(String(input.workflow), 200);

async function startChild(platform: Platform, run: ClaimedRun, question: Question): Promise<string> {
  const { tenantId } = run;
  if (run.depth >= MOST_DEPTH) {
    throw new OperationError(
      "conflict",
      `Workflows can call each other ${MOST_DEPTH} deep at most. Check for a circle.`,
    );
  }
  const workflowId = targetOf(question);
  const { version, status, name, event } = await prepareStart(platform, tenantId, workflowId, {
    input: question.input.input,
  });
  if (status === "paused")
    throw new OperationError("conflict", `"${name}" is paused. Resume it, then resume this run.`);
  const child = { tenantId, workflowId, version, event, eventKey: eventKeyOf(run, question) };
  return (await startRun(platform, { ...child, source: "workflow", parent: run })).runId;
}

/**
 * Resuming a caller resumes the run that it called. A new run would repeat that one's finished writes.
 * False if that run has yet to stop for its cancellation, after which it nudges its caller.
 */
async function followResume(platform: Platform, tenantId: string, id: string, resumes: number): Promise<boolean> {
  const select = { parentResumes: true, status: true, cancelRequested: true };
  const child = await platform.db.tenant(tenantId, (tx) => tx.run.findUniqueOrThrow({ where: { id }, select }));
  if (child.parentResumes === resumes) return true;
  if (child.parentResumes !== null && child.cancelRequested && !isFinished(child.status)) return false;
  if (child.parentResumes !== null && (child.status === "failed" || child.status === "cancelled")) {
    await resumeRun(platform, tenantId, id, { onLatestVersion: true });
  }
  await platform.db.tenant(tenantId, (tx) => tx.run.updateMany({ where: { id }, data: { parentResumes: resumes } }));
  return true;
}

export async function askSubWorkflow(platform: Platform, run: ClaimedRun, question: Question): Promise<Answer> {
  let reference = await findRunOfEvent(platform, targetOf(question), eventKeyOf(run, question));
  try {
    reference ??= await startChild(platform, run, question);
    if (!(await followResume(platform, run.tenantId, reference, question.resumes)))
      return { state: "pending", reference };
  } catch (error) {
    if (error instanceof OperationError) return { state: "failed", message: error.message, reference };
    throw error;
  }
  const { result, secrets } = await readResult(platform, run.tenantId, reference);
  if (result.status === "succeeded") return { state: "done", output: result.output, secrets, reference };
  if (result.status === "failed") return { state: "failed", message: result.error!.message, reference };
  if (result.status === "cancelled") return { state: "failed", message: "The called run was cancelled.", reference };
  if (question.until === undefined || Date.now() < question.until) return { state: "pending", reference };
  await cancelRun(platform, run.tenantId, reference);
  return { state: "failed", message: "The called run did not finish in time, and was cancelled.", reference };
}

export async function withdrawSubWorkflow(platform: Platform, run: ClaimedRun, question: Question): Promise<void> {
  const id = await findRunOfEvent(platform, targetOf(question), eventKeyOf(run, question));
  if (id) await cancelRun(platform, run.tenantId, id);
}

/** For a caller that ends without walking its steps, each of which would have withdrawn its own. */
export async function withdrawSubWorkflows(platform: Platform, { id: parentId, tenantId }: ClaimedRun): Promise<void> {
  const children = await platform.db.tenant(tenantId, (tx) =>
    tx.run.findMany({ where: { parentId, finishedAt: null }, select: { id: true } }),
  );
  for (const { id } of children) await cancelRun(platform, tenantId, id);
}
