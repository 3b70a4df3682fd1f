import { raiseAlert } from "../alerts/raise.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { activeRuns } from "./active.ts";
import { announce } from "./announce.ts";
import { dispatchRuns } from "./dispatch.ts";
import { roomLeft, takePace, useRoom } from "./pace.ts";
import { statement } from "./sql.ts";

/** Over the limit for this many minutes in a row is a runaway, not a burst. */
const RUNAWAY_MINUTES = 3;

const engage = statement(
  "runs.engageBrake",
  "INSERT INTO run_brake (workflow_id, tenant_id) VALUES ($1, $2) ON CONFLICT DO NOTHING",
);

async function tellOwner(platform: Platform, tenantId: string, workflowId: string, runaway: boolean): Promise<void> {
  const limit = `the workspace's limit of ${platform.settings.runsPerMinute.toLocaleString("en-US")} runs a minute`;
  if (runaway) await engage(platform, workflowId, tenantId);
  const message = runaway
    ? `This workflow has been over ${limit} for ${RUNAWAY_MINUTES} minutes, so its events are now held. ` +
      "Check that it is not triggering itself, then release or cancel them."
    : `This workflow went over ${limit}. Its extra events are held, and will run as the limit allows.`;
  await raiseAlert(platform, tenantId, { kind: "brake", workflowId, message });
}

/** Whether an event must be held. Past `mostHeld` of them in a minute, it is refused, and its sender keeps it. */
export function mustHold(platform: Platform, tenantId: string, workflowId: string, mostHeld: number): boolean {
  const pace = takePace(platform, tenantId, workflowId);
  if (!pace.over) return false;
  const { held, minutesOver, retryAfterSeconds } = pace;
  if (held === 1) {
    const telling = tellOwner(platform, tenantId, workflowId, minutesOver >= RUNAWAY_MINUTES);
    activeRuns(platform).inBackground("brake a workflow", telling);
  }
  if (held <= mostHeld) return true;
  const message = `This workspace is starting runs too quickly. Send this again in ${retryAfterSeconds} seconds.`;
  throw new OperationError("rate_limited", message, { retryAfterSeconds });
}

const heldWorkflows = statement<{ id: string; tenant_id: string }>(
  "runs.heldWorkflows",
  `WITH RECURSIVE held(id) AS (
     SELECT min(workflow_id) FROM run WHERE hold = 'brake'
     UNION ALL
     SELECT (SELECT min(workflow_id) FROM run WHERE hold = 'brake' AND workflow_id > held.id) FROM held WHERE id IS NOT NULL
   )
   SELECT id, tenant_id FROM held JOIN workflow USING (id)
   WHERE status = 'active' AND NOT EXISTS (SELECT FROM run_brake WHERE workflow_id = held.id)`,
);

const letGo = statement(
  "runs.letGo",
  `UPDATE run SET hold = CASE WHEN turn_key IS NOT NULL THEN 'turn' END WHERE id = ANY (ARRAY(
     SELECT id FROM run WHERE hold = 'brake' AND workflow_id = $1 ORDER BY seq LIMIT $2 FOR UPDATE SKIP LOCKED))
   RETURNING 1`,
);

/** Lets held events go, oldest first, as fast as each workspace's limit allows. */
export async function easeBrakes(platform: Platform): Promise<void> {
  for (const { id, tenant_id: tenantId } of await heldWorkflows(platform)) {
    const room = roomLeft(platform, tenantId);
    if (room === 0) continue;
    useRoom(platform, tenantId, (await letGo(platform, id, room)).length);
    dispatchRuns(platform, tenantId);
    announce(platform, tenantId, "runs");
  }
}
