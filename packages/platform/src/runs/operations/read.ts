import {
  type EntryStatus,
  maskHeaders,
  maskTokens,
  type Secrets,
  splitKey,
  type StoredEntry,
  viewEntry,
} from "@heddle/engine";
import { isJsonObject, type Json, parseJson, stringifyJson, type Workflow } from "@heddle/language";
import { z } from "zod";
import { defineOperation } from "../../operations/define.ts";
import { notFound } from "../../operations/error.ts";
import { id, jsonValue, typed } from "../../operations/shapes.ts";
import { loadVersion } from "../../workflows/versions.ts";
import { ENTRY_COLUMNS, loadSecrets } from "../postgres-journal.ts";
import { isFinished } from "../status.ts";
import { entry, entryStatus, runSummary, SUMMARY_COLUMNS, summaryOf } from "./shapes.ts";

/** What a node shows when its rounds differ: the first of these that any round has. */
const BY_URGENCY: EntryStatus[] = [
  "attention",
  "failed",
  "running",
  "waiting",
  "unknown",
  "cancelled",
  "succeeded",
  "skipped",
];
const PAGE_BYTES = 4_000_000;

/** A secret may have been stored before the run used it as one, so it is looked for again here. */
function masked(json: string, secrets: Secrets): string {
  return maskTokens(secrets.values.length === 0 ? json : stringifyJson(secrets.hide(parseJson(json))));
}

function maskedEvent(json: string, secrets: Secrets): Json {
  const event = parseJson(masked(json, secrets));
  if (!isJsonObject(event) || !isJsonObject(event.headers)) return event;
  return { ...event, headers: maskHeaders(event.headers) as Json };
}

export const getRun = defineOperation({
  name: "runs.get",
  description: "Gives a run's status, output and error, with its event and how far each step got.",
  scope: "runs:read",
  method: "GET",
  path: "/runs/{id}",
  input: z.object({ id, withWorkflow: z.boolean().default(false).describe("Also give the version that it runs.") }),
  output: runSummary.extend({
    output: jsonValue,
    event: jsonValue,
    parentId: z.string().nullable(),
    resumes: z.int(),
    cancelRequested: z.boolean(),
    latestVersion: z.int().nullable(),
    feedback: z.object({ useful: z.boolean(), reason: z.string().nullable() }).nullable(),
    nodes: z.record(
      z.string(),
      z.object({
        status: entryStatus,
        count: z.int(),
        branches: z
          .array(z.int())
          .optional()
          .describe("Each branch that an `if` took in any round, with -1 for `else`."),
      }),
    ),
    workflow: typed<Workflow | null>("The workflow's tree, when it was asked for."),
  }),
  async handler({ platform, tenantId }, { id: runId, withWorkflow }) {
    const { run, head, groups, decisions } = await platform.db.tenant(tenantId, async (tx) => {
      const details = { event: true, output: true, parentId: true, resumes: true, cancelRequested: true } as const;
      const select = { ...SUMMARY_COLUMNS, ...details, useful: true, feedback: true } as const;
      const found = await tx.run.findUnique({ where: { id: runId }, select });
      if (!found) throw notFound("run");
      const where = { id: found.workflowId };
      return {
        run: found,
        head: await tx.workflow.findUniqueOrThrow({ where, select: { name: true, publishedVersion: true } }),
        groups: await tx.journalEntry.groupBy({
          by: ["nodeId", "status"],
          where: { runId, kind: { notIn: ["note", "call"] } },
          _count: true,
        }),
        decisions: await tx.journalEntry.groupBy({
          by: ["nodeId", "data"],
          where: { runId, kind: "if", status: "succeeded" },
        }),
      };
    });
    const nodes = Object.fromEntries(
      Map.groupBy(groups, ({ nodeId }) => nodeId)
        .entries()
        .map(([nodeId, counts]) => {
          const status = BY_URGENCY.find((one) =>
            counts.some((group) => shownStatus(group.status, run.status) === one),
          )!;
          const count = counts.reduce((sum, group) => sum + group._count, 0);
          const taken = decisions.flatMap((one) =>
            one.nodeId === nodeId ? ((parseJson(one.data) as { branch?: number }).branch ?? []) : [],
          );
          return [nodeId, { status, count, ...(taken.length > 0 && { branches: [...new Set(taken)] }) }];
        }),
    );
    const secrets = await loadSecrets(platform, { id: runId, tenantId });
    return {
      ...summaryOf(run, head.name),
      output: parseJson(masked(run.output ?? "null", secrets)),
      event: maskedEvent(run.event, secrets),
      parentId: run.parentId,
      resumes: run.resumes,
      cancelRequested: run.cancelRequested,
      latestVersion: head.publishedVersion,
      feedback: run.useful === null ? null : { useful: run.useful, reason: run.feedback },
      nodes,
      workflow: withWorkflow ? (await loadVersion(platform, tenantId, run.workflowId, run.version)).workflow : null,
    };
  },
});

/** A block that a cancellation or a sibling's failure cut short keeps its entry open, so that a resume can go on. */
function shownStatus(status: string, runStatus: string): EntryStatus {
  return (
    isFinished(runStatus) && (status === "running" || status === "waiting") ? "cancelled" : status
  ) as EntryStatus;
}

type EntryRow = StoredEntry & { position: string };

export const listEntries = defineOperation({
  name: "runs.entries",
  description: "Gives a run's steps in the order begun, with each one's input, output, error and attempts.",
  scope: "runs:read",
  method: "GET",
  path: "/runs/{id}/entries",
  input: z.object({
    id,
    nodeId: id.optional().describe("Only this step, in every round."),
    scope: z
      .string()
      .max(2000)
      .optional()
      .describe(
        'Only this level: "" for the top, "KEY.3/" for round 3 of a loop, "KEY.calls/" for the calls of a step.',
      ),
    key: z.string().max(2000).optional().describe("Only this entry."),
    onlyProblems: z.boolean().default(false),
    cursor: z
      .string()
      .regex(/^\d{1,18}$/, "expected the nextCursor of the page before")
      .optional(),
    limit: z.int().min(1).max(500).default(100),
  }),
  output: z.object({ entries: z.array(entry), nextCursor: z.string().nullable() }),
  async handler({ platform, tenantId }, { id: runId, nodeId, key, onlyProblems, cursor, limit, ...given }) {
    const { scope, slot } = key === undefined ? { scope: given.scope, slot: undefined } : splitKey(key);
    const { runStatus, rows, more } = await platform.db.tenantSql(tenantId, async (client) => {
      const [run] = (await client.query<{ status: string }>("SELECT status FROM run WHERE id = $1", [runId])).rows;
      if (!run) throw notFound("run");
      // The page is chosen first, so that only its own data is read, and no more of that than a reply should hold.
      const { rows: page } = await client.query<{ scope: string; slot: string; bytes: number }>(
        `SELECT scope, slot, octet_length(data) AS bytes FROM journal_entry
         WHERE run_id = $1 AND kind <> 'note' AND position > $2 AND ($3::text IS NULL OR node_id = $3)
           AND ($4::text IS NULL OR scope = $4) AND ($5::text IS NULL OR slot = $5)
           AND (NOT $6 OR status IN ('failed', 'attention', 'unknown'))
         ORDER BY position LIMIT $7`,
        [runId, cursor ?? -1, nodeId, scope, slot, onlyProblems, limit + 1],
      );
      let bytes = 0;
      const wanted = page.slice(0, limit).filter((row, at) => (bytes += row.bytes) <= PAGE_BYTES || at === 0);
      const found = await client.query<EntryRow>(
        `SELECT entry.* FROM unnest($2::text[], $3::text[]) AS wanted(scope, slot), LATERAL (
           SELECT ${ENTRY_COLUMNS}, position FROM journal_entry
           WHERE run_id = $1 AND scope = wanted.scope AND slot = wanted.slot OFFSET 0) AS entry
         ORDER BY position`,
        [runId, wanted.map((row) => row.scope), wanted.map((row) => row.slot)],
      );
      return { runStatus: run.status, rows: found.rows, more: page.length > wanted.length };
    });
    const secrets = await loadSecrets(platform, { id: runId, tenantId });
    return {
      entries: rows.map((row) =>
        viewEntry({ ...row, status: shownStatus(row.status, runStatus), data: masked(row.data, secrets) }),
      ),
      nextCursor: more ? rows.at(-1)!.position : null,
    };
  },
});
