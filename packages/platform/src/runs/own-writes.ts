import { type StepState, toPlainJson, unpack } from "@heddle/engine";
import { type Json, type JsonObject, parseJson } from "@heddle/language/values/json";
import type { Platform } from "../kernel/platform.ts";
import { statement } from "./sql.ts";

export type OwnWrite = { step: string; input: JsonObject; output: Json; startedAt: number; endedAt: number };

const writes = statement<{ step: string; data: string; started_at: Date; ended_at: Date | null }>(
  "runs.ownWrites",
  `SELECT step, data, entry.started_at, ended_at FROM run JOIN journal_entry AS entry ON entry.run_id = run.id
   WHERE workflow_id = $2 AND source <> 'webhook' AND run.tenant_id || '' = $1 AND coalesce(finished_at, 'infinity') >= $4
     AND starts_with(step, $3) AND entry.status IN ('running', 'waiting', 'attention', 'unknown', 'succeeded')
     AND coalesce(ended_at, 'infinity') >= $4 AND effect <> 'read'`,
);

/** The writes that a workflow's runs made through an app since a time. One still under way has no output, and ends now. */
export async function ownWrites(
  platform: Platform,
  tenantId: string,
  workflowId: string,
  app: string,
  sinceMs: number,
): Promise<OwnWrite[]> {
  const rows = await writes(platform, tenantId, workflowId, `${app}.`, new Date(sinceMs));
  return rows.map(({ step, data, started_at: startedAt, ended_at: endedAt }) => {
    const { input = {}, output } = parseJson(data) as StepState;
    const times = { startedAt: startedAt.getTime(), endedAt: endedAt?.getTime() ?? Date.now() };
    return { step, input: input as JsonObject, output: toPlainJson(unpack(output)), ...times };
  });
}
