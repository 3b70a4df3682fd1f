import type { Outcome, StoredEntry } from "@heddle/engine";
import { stringifyJson } from "@heddle/language/values/json";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { createBatcher } from "./batcher.ts";
import { storable } from "../kernel/text.ts";
import { columns, statement } from "./sql.ts";
import { LEASE } from "./status.ts";

export type Commit = {
  runId: string;
  fence: number;
  /** The position of its first entry. */
  position: number;
  entries: StoredEntry[];
  outcome: Outcome | undefined;
  /** The nudges that the attempt has acted on. Any later one wakes the run at once. */
  nudges: number;
  /** Extends the attempt's lease. */
  renew: boolean;
};

/** What an attempt learns from each commit. */
export type RunFlags = { id: string; nudges: number; cancel_requested: boolean };

/** Locking each run's row at its fence is what makes one writer: a later attempt's claim waits, or has already won. */
const WRITE_UNDER_FENCE = `
  WITH held AS MATERIALIZED (
    SELECT run.* FROM unnest($1::text[], $2::int[]) AS attempt(id, fence), LATERAL (
      SELECT id, tenant_id, nudges, cancel_requested
      FROM run WHERE run.id = attempt.id AND run.fence = attempt.fence FOR NO KEY UPDATE
    ) AS run
  ), written AS (
    INSERT INTO journal_entry
      (run_id, tenant_id, scope, slot, node_id, kind, step, effect, status, position, started_at, ended_at, data)
    SELECT run_id, tenant_id, scope, slot, node_id, kind, step, effect, status, position,
      to_timestamp(started / 1000), to_timestamp(ended / 1000), data
    FROM unnest($3::text[], $4::text[], $5::text[], $6::text[], $7::text[], $8::text[], $9::text[], $10::text[],
        $11::bigint[], $12::float8[], $13::float8[], $14::text[])
      AS entry(run_id, scope, slot, node_id, kind, step, effect, status, position, started, ended, data)
    JOIN held ON held.id = run_id
    ON CONFLICT (run_id, scope, slot) DO UPDATE SET kind = excluded.kind, step = excluded.step, effect = excluded.effect,
      status = excluded.status, ended_at = excluded.ended_at, data = excluded.data
  )`;
const FLAGS = "SELECT id, nudges, cancel_requested FROM held";

/** Most commits change no run's row, and setting up an update of it costs as much as all the rest. */
const commitEntries = statement<RunFlags>("runs.commitEntries", `${WRITE_UNDER_FENCE} ${FLAGS}`);

const commitAll = statement<RunFlags>(
  "runs.commit",
  `${WRITE_UNDER_FENCE}, renewed AS (
     UPDATE run SET lease_until = now() + ${LEASE} WHERE id = ANY (ARRAY(SELECT id FROM held WHERE id = ANY ($24::text[])))
   ), ended AS (
     UPDATE run SET status = ending.status, output = ending.output, error = ending.error, error_key = ending.key,
       error_node_id = ending.node_id, error_step = ending.step, stalls = 0, lease_until = now(),
       wake_at = CASE WHEN ending.status NOT IN ('waiting', 'needs_attention') THEN NULL
         WHEN run.nudges <> ending.nudges THEN now() ELSE to_timestamp(ending.wake / 1000) END,
       finished_at = CASE WHEN ending.status IN ('succeeded', 'failed', 'cancelled') THEN now() END,
       loose_ends = ending.status IN ('failed', 'cancelled', 'needs_attention')
         OR (ending.status = 'succeeded' AND (parent_id IS NOT NULL OR turn_key IS NOT NULL OR alert_ids <> '{}'))
     FROM unnest($15::text[], $16::text[], $17::text[], $18::text[], $19::text[], $20::text[], $21::text[], $22::int[],
         $23::float8[]) AS ending(id, status, output, error, key, node_id, step, nudges, wake)
     WHERE run.id = ending.id AND ending.id IN (SELECT id FROM held)
   ) ${FLAGS}`,
);

function entryRows({ runId, position, entries }: Commit): unknown[][] {
  return entries.map(({ scope, slot, nodeId, kind, step, effect, status, startedAt, endedAt, data }, at) => {
    return [runId, scope, slot, nodeId, kind, step, effect, status, position + at, startedAt, endedAt, data];
  });
}

function endingRows({ runId, outcome, nudges }: Commit): unknown[][] {
  if (!outcome) return [];
  const status = outcome.status === "interrupted" ? "running" : outcome.status;
  const output = "output" in outcome ? stringifyJson(outcome.output) : null;
  const { message, key, nodeId, step } = "error" in outcome ? outcome.error : ({} as Record<string, undefined>);
  const wakeAt = "wakeAt" in outcome ? outcome.wakeAt : null;
  return [[runId, status, output, message && storable(message, 4000), key, nodeId, step, nudges, wakeAt]];
}

async function send(platform: Platform, commits: Commit[]): Promise<(RunFlags | undefined)[]> {
  // A process has one attempt of a run at a time, though a heartbeat may share a batch with that attempt's entries.
  const fences = new Map(commits.map(({ runId, fence }) => [runId, fence]));
  const writes = [[...fences.keys()], [...fences.values()], ...columns(commits.flatMap(entryRows), 12)];
  const endings = commits.flatMap(endingRows);
  const renewals = commits.filter(({ renew, runId }) => renew && !endings.some(([id]) => id === runId));
  const rows = await (endings.length + renewals.length === 0
    ? commitEntries(platform, ...writes)
    : commitAll(
        platform,
        ...writes,
        ...columns(endings, 9),
        renewals.map(({ runId }) => runId),
      ));
  const held = new Map(rows.map((row) => [row.id, row]));
  return commits.map(({ runId }) => held.get(runId));
}

const batcher = perPlatform((platform) =>
  createBatcher(
    (commits: Commit[]) => send(platform, commits),
    ({ entries }) => entries.reduce((bytes, { data }) => bytes + data.length + 200, 0),
  ),
);

/** Commits entries and an outcome together. Gives `undefined` if the fence has been lost. */
export function commit(platform: Platform, batch: Commit): Promise<RunFlags | undefined> {
  return batcher(platform)(batch);
}
