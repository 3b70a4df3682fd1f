import { evaluate, EvaluationError, type Json, Scope, stringifyJson, type Workflow } from "@heddle/language";
import { checkSize } from "@heddle/language/evaluate/index";
import { hashToken } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { dispatchRuns } from "./dispatch.ts";
import { isRefusal, statement } from "./sql.ts";

const UNIQUE_VIOLATION = "23505";

/** What a workflow's `oneAtATime` gives for an event. Events for which it fails share one line. */
export function turnKeyOf({ oneAtATime, eventName = "trigger" }: Workflow, event: Json): string | null {
  if (!oneAtATime) return null;
  try {
    const key = evaluate(oneAtATime, Scope.of({ [eventName]: event }));
    checkSize(key, "The key");
    return hashToken(typeof key === "string" ? key : stringifyJson(key));
  } catch (error) {
    if (error instanceof EvaluationError) return "";
    throw error;
  }
}

const giveTurn = statement<{ tenant_id: string }>(
  "runs.giveTurn",
  `UPDATE run SET hold = NULL
   WHERE id = (SELECT id FROM run WHERE workflow_id = $1 AND turn_key = $2 AND finished_at IS NULL ORDER BY seq LIMIT 1)
     AND hold IS NOT DISTINCT FROM 'turn'
     AND NOT EXISTS (SELECT FROM run WHERE workflow_id = $1 AND turn_key = $2 AND hold IS NULL AND finished_at IS NULL)
   RETURNING tenant_id`,
);

/** Lets the oldest run of a key go, if no other is under way. A unique index settles a race between two callers. */
export async function passTurn(platform: Platform, workflowId: string, turnKey: string): Promise<void> {
  try {
    const [run] = await giveTurn(platform, workflowId, turnKey);
    if (run) dispatchRuns(platform, run.tenant_id);
  } catch (error) {
    if (!isRefusal(error) || error.code !== UNIQUE_VIOLATION) throw error;
  }
}

const stalledLines = statement<{ workflow_id: string; turn_key: string }>(
  "runs.stalledLines",
  `SELECT * FROM (SELECT DISTINCT workflow_id, turn_key FROM run WHERE hold = 'turn') AS line
   WHERE NOT EXISTS (SELECT FROM run
     WHERE workflow_id = line.workflow_id AND turn_key = line.turn_key AND hold IS NULL AND finished_at IS NULL)`,
);

/** Moves every line that has no run under way. */
export async function passTurns(platform: Platform): Promise<void> {
  for (const line of await stalledLines(platform)) {
    await passTurn(platform, line.workflow_id, line.turn_key);
  }
}
