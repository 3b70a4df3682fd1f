import { type Json, stringifyJson, type Workflow } from "@heddle/language";
import type { Transaction } from "../database/database.ts";
import { hashToken, newId } from "../kernel/ids.ts";
import { perPlatform, type Platform } from "../kernel/platform.ts";
import { createBatcher } from "./batcher.ts";
import { columns, statement } from "./sql.ts";
import { LEASE, type RunSource } from "./status.ts";
import { turnKeyOf } from "./turns.ts";

export type RunRequest = {
  tenantId: string;
  workflowId: string;
  version: number;
  event: Json;
  /** Names the event. A second request with the same key gives the first run. */
  eventKey?: string;
  source: RunSource;
  parent?: { id: string; depth: number };
};

export type NewRun = { id: string; turnKey: string | null; bytes: number; values: unknown[] };
export type InsertedRun = { id: string; status: "queued" | "running"; hold: string | null };

/** An eager run is born claimed, so that its first attempt costs no second statement. */
const INSERT = `
  INSERT INTO run (id, tenant_id, workflow_id, version, source, event_key, event, parent_id, depth, turn_key,
    hold, status, fence, lease_until, started_at)
  SELECT id, tenant_id, workflow_id, version, source, event_key, event, parent_id, depth, turn_key,
    hold, CASE WHEN claimed THEN 'running' ELSE 'queued' END, claimed::int,
    CASE WHEN claimed THEN now() + ${LEASE} END, CASE WHEN claimed THEN now() END
  FROM unnest($1::text[], $2::text[], $3::text[], $4::int[], $5::text[], $6::text[], $7::text[], $8::text[], $9::int[],
      $10::text[], $11::bool[], $12::bool[])
      WITH ORDINALITY AS wanted(id, tenant_id, workflow_id, version, source, event_key, event, parent_id, depth, turn_key, braked, eager, place),
    LATERAL (SELECT CASE WHEN braked OR EXISTS (SELECT FROM run_brake WHERE workflow_id = wanted.workflow_id) THEN 'brake'
      WHEN turn_key IS NOT NULL THEN 'turn' END AS hold OFFSET 0) AS holding,
    LATERAL (SELECT eager AND hold IS NULL AS claimed) AS claiming
  ORDER BY place
  ON CONFLICT (workflow_id, event_key) WHERE event_key IS NOT NULL DO NOTHING
  RETURNING id, status, hold`;
const WIDTH = 12;

export function newRun(request: RunRequest, workflow: Workflow, how: { braked: boolean; eager: boolean }): NewRun {
  const { tenantId, workflowId, version, source, eventKey, parent } = request;
  const id = newId("run");
  const event = stringifyJson(request.event);
  const turnKey = turnKeyOf(workflow, request.event);
  const origin = [source, eventKey === undefined ? null : hashToken(eventKey), event, parent?.id ?? null];
  const depth = parent ? parent.depth + 1 : 0;
  const values = [id, tenantId, workflowId, version, ...origin, depth, turnKey, how.braked, how.eager];
  return { id, turnKey, bytes: event.length, values };
}

const valuesOf = (runs: NewRun[]): unknown[][] =>
  columns(
    runs.map(({ values }) => values),
    WIDTH,
  );

const insertAll = statement<InsertedRun>("runs.insert", INSERT);

const batcher = perPlatform((platform) =>
  createBatcher(
    async (runs: NewRun[]) => {
      const inserted = new Map((await insertAll(platform, ...valuesOf(runs))).map((row) => [row.id, row]));
      return runs.map(({ id }) => inserted.get(id));
    },
    ({ bytes }) => bytes,
  ),
);

/** Resolves once the run is durable. It gives `undefined` if its event already has a run. */
export function insertRun(platform: Platform, run: NewRun): Promise<InsertedRun | undefined> {
  return batcher(platform)(run);
}

export function insertRunsIn(tx: Transaction, runs: NewRun[]): Promise<InsertedRun[]> {
  return tx.$queryRawUnsafe<InsertedRun[]>(INSERT, ...valuesOf(runs));
}

const byEvent = statement<{ id: string }>(
  "runs.byEvent",
  "SELECT id FROM run WHERE workflow_id = $1 AND event_key = $2",
);

export async function findRunOfEvent(platform: Platform, workflowId: string, key: string): Promise<string | undefined> {
  return (await byEvent(platform, workflowId, hashToken(key)))[0]?.id;
}
