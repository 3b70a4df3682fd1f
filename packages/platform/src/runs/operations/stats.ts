import { LRUCache } from "lru-cache";
import { z } from "zod";
import { perPlatform, type Platform } from "../../kernel/platform.ts";
import { DAY_MS } from "../../kernel/time.ts";
import { defineOperation } from "../../operations/define.ts";
import { OperationError } from "../../operations/error.ts";
import { id, isoTime } from "../../operations/shapes.ts";
import { timeInput } from "./shapes.ts";

type Counts = { total: number; succeeded: number; failed: number; typicalMs: number | null };
type Span = { tenantId: string; workflowId: string | undefined; from: number; to: number };

const MINUTE_MS = 60_000;
const DURATIONS_SAMPLED = 200;
/** Counting this many runs takes long enough to be worth remembering, and a few more change no chart. */
const WORTH_CACHING = 2000;

const counted = perPlatform(() => new LRUCache<string, Counts>({ max: 20_000, ttl: MINUTE_MS }));

async function count(platform: Platform, { tenantId, workflowId, from, to }: Span): Promise<Counts> {
  const within = `${workflowId ? "workflow_id" : "tenant_id"} = $1 AND created_at >= $2 AND created_at < $3`;
  const { rows } = await platform.db.tenantSql(tenantId, (client) =>
    client.query<Counts>(
      `SELECT count(*)::int AS total, count(*) FILTER (WHERE status = 'succeeded')::int AS succeeded,
         count(*) FILTER (WHERE status = 'failed')::int AS failed,
         (SELECT greatest(0, extract(epoch FROM percentile_disc(0.5) WITHIN GROUP (ORDER BY took)) * 1000)::float8 FROM (
           SELECT finished_at - created_at AS took FROM run WHERE ${within} AND status = 'succeeded'
           ORDER BY created_at DESC LIMIT ${DURATIONS_SAMPLED}) AS latest HAVING count(*) > 0) AS "typicalMs"
       FROM run WHERE ${within}`,
      [workflowId ?? tenantId, new Date(from), new Date(to)],
    ),
  );
  return rows[0]!;
}

async function countOrRecall(platform: Platform, span: Span): Promise<Counts> {
  const key = Object.values(span).join("/");
  const known = counted(platform).get(key);
  if (known) return known;
  const counts = await count(platform, span);
  if (counts.total > WORTH_CACHING && span.to < Date.now()) counted(platform).set(key, counts);
  return counts;
}

export const runStats = defineOperation({
  name: "runs.stats",
  description: "Counts runs, failures and typical durations over time, by when each run began.",
  scope: "runs:read",
  method: "GET",
  path: "/runs/stats",
  input: z.object({
    workflowId: id.optional(),
    since: timeInput.optional().describe("A day ago, unless given."),
    buckets: z.int().min(1).max(100).default(24),
  }),
  output: z.object({
    bucketMs: z.number(),
    buckets: z.array(
      z.object({
        at: isoTime,
        total: z.int(),
        succeeded: z.int(),
        failed: z.int(),
        typicalMs: z.number().nullable().describe("The median of its latest 200 successful runs."),
      }),
    ),
  }),
  async handler({ platform, tenantId }, { workflowId, since, buckets }) {
    const now = Date.now();
    const span = since === undefined ? DAY_MS : now - Date.parse(since);
    if (span <= 0 || span > 3660 * DAY_MS)
      throw new OperationError("invalid_input", "Give a since in the last ten years.");
    // Round edges stay the same from one request to the next. The last bucket is the one under way.
    const bucketMs = Math.max(Math.round(span / buckets / MINUTE_MS), 1) * MINUTE_MS;
    const first = (Math.floor(now / bucketMs) - buckets + 1) * bucketMs;
    const results = [];
    for (let from = first; from <= now; from += bucketMs) {
      const counts = await countOrRecall(platform, { tenantId, workflowId, from, to: from + bucketMs });
      results.push({ at: new Date(from).toISOString(), ...counts });
    }
    return { bucketMs, buckets: results };
  },
});
