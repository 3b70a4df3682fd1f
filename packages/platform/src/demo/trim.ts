import type { Platform } from "../kernel/platform.ts";

const KEPT_OF_A_KIND = 5000;

/** Keeps the newest arrivals, mails and messages, so that a busy workflow cannot fill the database through the demo. */
export function trimDemoLogs(platform: Platform): Promise<unknown> {
  return platform.db.systemPool.query(
    `DELETE FROM demo_record WHERE (tenant_id, kind, id) IN (
       SELECT tenant_id, kind, id FROM (
         SELECT tenant_id, kind, id, row_number() OVER (PARTITION BY tenant_id, kind ORDER BY position DESC) AS age
         FROM demo_record WHERE kind = 'mail' OR starts_with(kind, 'arrival.') OR starts_with(kind, 'slack.message.')
       ) AS logs WHERE age > $1)`,
    [KEPT_OF_A_KIND],
  );
}
