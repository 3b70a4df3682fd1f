import type { Platform } from "../kernel/platform.ts";
import { easeBrakes } from "./brake.ts";
import { dispatchRuns, wakeSoon } from "./dispatch.ts";
import { tieLooseEnds } from "./loose-ends.ts";
import { statement } from "./sql.ts";
import { passTurns } from "./turns.ts";

const NOT_JUST_SENT = "coalesce(dispatched_at, '-infinity') < now() - interval '5 seconds'";

/** Runs that should be moving and are not. Each kind is capped, so as not to bury a Temporal that is merely behind. */
const findStalled = statement<{ id: string; tenant_id: string }>(
  "runs.stalled",
  `UPDATE run SET dispatched_at = now() WHERE id = ANY (ARRAY(SELECT id FROM run WHERE id = ANY (
       ARRAY(SELECT id FROM run WHERE finished_at IS NULL AND status = 'running'
         AND lease_until < now() - interval '1 second' AND ${NOT_JUST_SENT} ORDER BY dispatched_at NULLS FIRST LIMIT 200)
       || ARRAY(SELECT id FROM run WHERE status IN ('queued', 'running') AND dispatched_at IS NOT NULL
         AND status || '' = 'queued' AND ${NOT_JUST_SENT} ORDER BY dispatched_at LIMIT 50)
       || ARRAY(SELECT id FROM run WHERE finished_at IS NULL AND status IN ('waiting', 'needs_attention')
         AND wake_at < now() - interval '3 seconds' AND ${NOT_JUST_SENT} ORDER BY dispatched_at NULLS FIRST LIMIT 50))
     FOR UPDATE SKIP LOCKED))
   RETURNING id, tenant_id`,
);

const QUEUED = "status = 'queued' AND hold IS NULL AND dispatched_at IS NULL";

const tenantsWithQueues = statement<{ id: string }>(
  "runs.queues",
  `WITH RECURSIVE tenant(id) AS (
     SELECT min(tenant_id) FROM run WHERE ${QUEUED}
     UNION ALL
     SELECT (SELECT min(tenant_id) FROM run WHERE ${QUEUED} AND tenant_id > tenant.id) FROM tenant WHERE id IS NOT NULL
   )
   SELECT id FROM tenant WHERE id IS NOT NULL`,
);

const withLooseEnds = statement<{ id: string }>(
  "runs.looseEnds",
  `SELECT id FROM run WHERE loose_ends AND coalesce(finished_at, lease_until) < now() - interval '3 seconds'
   ORDER BY seq LIMIT 200`,
);

/** Repeats whatever a crash may have lost between a commit and the call that should have followed it. */
export async function sweepRuns(platform: Platform): Promise<void> {
  for (const run of await findStalled(platform)) wakeSoon(platform, run.tenant_id, run.id);
  await easeBrakes(platform);
  await passTurns(platform);
  for (const { id } of await tenantsWithQueues(platform)) dispatchRuns(platform, id);
  for (const { id } of await withLooseEnds(platform)) await tieLooseEnds(platform, id);
}
