import { z } from "zod";
import type { Transaction } from "../../database/database.ts";
import { escapeLike } from "../../kernel/text.ts";
import { defineOperation } from "../../operations/define.ts";
import { isoTime } from "../../operations/shapes.ts";
import { triggerInfo } from "../../triggers/addresses.ts";
import { STATUSES, summarize, summary } from "../shapes.ts";

const RECENT_RUNS = 10;

const health = z
  .enum(["draft", "idle", "healthy", "failing", "attention"])
  .describe("`attention`: a recent run needs a person, or the trigger is failing. `failing`: the last to end failed.");

type RecentRun = { workflowId: string; id: string; status: string; at: Date };

export const list = defineOperation({
  name: "workflows.list",
  description: "The workflows, most recently changed first, each with its health, last run and next run.",
  scope: "workflows:read",
  method: "GET",
  path: "/workflows",
  input: z.object({
    search: z.string().max(200).optional().describe("Words in the name or description."),
    status: z.enum(STATUSES).optional().describe("By default, all but the archived."),
    limit: z.int().min(1).max(500).default(100),
    offset: z.int32().min(0).default(0),
  }),
  output: z.object({
    total: z.number(),
    workflows: z.array(
      summary.extend({
        health,
        lastRun: z.object({ id: z.string(), status: z.string(), at: isoTime }).nullable(),
        recentRuns: z.array(z.string()).describe("The statuses of the latest runs, newest first."),
        nextRunAt: isoTime.nullable(),
      }),
    ),
  }),
  async handler({ platform, principal, tenantId }, { search = "", status, limit, offset }) {
    const where = { status: status ?? { not: "archived" }, AND: search.split(/\s+/).filter(Boolean).map(mentioning) };
    const { rows, total, runs, troubled } = await platform.db.tenant(tenantId, async (tx) => {
      const orderBy = [{ updatedAt: "desc" }, { id: "desc" }] as const;
      const rows = await tx.workflow.findMany({
        where,
        omit: { draft: true },
        orderBy: [...orderBy],
        take: limit,
        skip: offset,
      });
      const ids = rows.map(({ id }) => id);
      return {
        rows,
        total: offset === 0 && rows.length < limit ? rows.length : await tx.workflow.count({ where }),
        runs: Map.groupBy(await recentRuns(tx, ids), (run) => run.workflowId),
        troubled: await tx.liveTrigger.findMany({
          where: { active: true, lastError: { not: null } },
          select: { workflowId: true },
        }),
      };
    });
    const triggers = await triggerInfo(
      platform,
      tenantId,
      rows.map(({ id }) => id),
    );
    const failingTriggers = new Set(troubled.map(({ workflowId }) => workflowId));

    const workflows = rows.map((row) => {
      const recent = runs.get(row.id) ?? [];
      const shown = principal.scopes.includes("runs:read") ? recent : [];
      return {
        ...summarize(row),
        health: row.publishedVersion === null ? ("draft" as const) : healthOf(recent, failingTriggers.has(row.id)),
        lastRun: shown[0] ? { ...shown[0], at: shown[0].at.toISOString() } : null,
        recentRuns: shown.map((run) => run.status),
        nextRunAt: triggers.get(row.id)?.nextRunAt ?? null,
      };
    });
    return { total, workflows };
  },
});

function mentioning(word: string): { OR: object[] } {
  const match = { contains: escapeLike(word), mode: "insensitive" };
  return { OR: [{ name: match }, { description: match }] };
}

function recentRuns(tx: Transaction, workflowIds: string[]): Promise<RecentRun[]> {
  return tx.$queryRaw`
    SELECT workflow.id AS "workflowId", run.id, run.status, run.created_at AS at
    FROM unnest(${workflowIds}::text[]) AS workflow (id),
      LATERAL (SELECT id, status, created_at, seq FROM run WHERE workflow_id = workflow.id
               ORDER BY created_at DESC, seq DESC LIMIT ${RECENT_RUNS}) AS run
    ORDER BY run.created_at DESC, run.seq DESC`;
}

function healthOf(runs: RecentRun[], triggerFails: boolean): z.output<typeof health> {
  if (triggerFails || runs.some(({ status }) => status === "needs_attention")) return "attention";
  if (runs.length === 0) return "idle";
  const ended = runs.find(({ status }) => status === "failed" || status === "succeeded");
  return ended?.status === "failed" ? "failing" : "healthy";
}
