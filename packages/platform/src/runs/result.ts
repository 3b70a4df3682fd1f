import { maskTokens } from "@heddle/engine";
import { type Json, parseJson } from "@heddle/language/values/json";
import type { Platform } from "../kernel/platform.ts";
import { notFound } from "../operations/error.ts";
import { activeRuns } from "./active.ts";
import { loadSecrets } from "./postgres-journal.ts";
import { statement } from "./sql.ts";
import { isFinished, type RunStatus } from "./status.ts";

export type RunError = { message: string; step: string | null; nodeId: string | null; key: string | null };

/** How a run stands, for whoever started it. Its output is as the workflow returned it, with nothing masked. */
export type RunResult = { status: RunStatus; output: Json; error: RunError | null };

export type ErrorColumns = { [Column in "error" | "errorStep" | "errorNodeId" | "errorKey"]: string | null };

const LOOK_AGAIN_MS = 2000;

export function errorOf({ error, errorStep, errorNodeId, errorKey }: ErrorColumns): RunError | null {
  if (error === null) return null;
  return { message: maskTokens(error), step: errorStep, nodeId: errorNodeId || null, key: errorKey || null };
}

const read = statement<ErrorColumns & { status: RunStatus; output: string | null; resumes: number }>(
  "runs.result",
  `SELECT status, output, resumes, error, error_step AS "errorStep", error_node_id AS "errorNodeId",
     error_key AS "errorKey" FROM run WHERE id = $1 AND tenant_id || '' = $2`,
);

export async function readResult(
  platform: Platform,
  tenantId: string,
  id: string,
): Promise<{ result: RunResult; secrets: string[] }> {
  const [run] = await read(platform, id, tenantId);
  if (!run) throw notFound("run");
  const secrets = run.output?.includes("[hidden:") ? await loadSecrets(platform, { id, tenantId }) : undefined;
  const output = run.output === null ? null : parseJson(secrets?.reveal(run.output) ?? run.output);
  return { result: { status: run.status, output, error: errorOf(run) }, secrets: secrets?.values ?? [] };
}

/** Holds until the run ends, the deadline passes or this process stops, and gives how it stands then. */
export async function waitForRun(platform: Platform, tenantId: string, id: string, until: number): Promise<RunResult> {
  const { signal } = activeRuns(platform).stopping;
  let changed = Promise.withResolvers<void>();
  const lookAgain = (): void => changed.resolve();
  const unsubscribe = platform.events.subscribe(tenantId, `run:${id}`, ({ data }) => {
    if (isFinished(String(data?.status))) lookAgain();
  });
  signal.addEventListener("abort", lookAgain);
  try {
    for (;;) {
      changed = Promise.withResolvers();
      const { result } = await readResult(platform, tenantId, id);
      if (isFinished(result.status) || Date.now() >= until || signal.aborted) return result;
      const timer = setTimeout(lookAgain, Math.min(LOOK_AGAIN_MS, until - Date.now()));
      await changed.promise;
      clearTimeout(timer);
    }
  } finally {
    unsubscribe();
    signal.removeEventListener("abort", lookAgain);
  }
}
