import { z } from "zod";
import type { Transaction } from "../../database/database.ts";
import type { Prisma } from "../../generated/client.ts";
import { escapeLike } from "../../kernel/text.ts";
import { defineOperation } from "../../operations/define.ts";
import { id } from "../../operations/shapes.ts";
import { RUN_SOURCES, RUN_STATUSES } from "../status.ts";
import { runStatus, runSummary, SUMMARY_COLUMNS, summaryOf, type SummaryRow, timeInput } from "./shapes.ts";

const MOST_NAME_MATCHES = 25;

const input = z.object({
  workflowId: id.optional(),
  status: z.array(runStatus).max(RUN_STATUSES.length).optional(),
  source: z.enum(RUN_SOURCES).optional(),
  search: z.string().trim().max(200).optional().describe("A run's id, or part of a workflow's name or of an error."),
  since: timeInput.optional(),
  until: timeInput.optional(),
  cursor: z
    .string()
    .regex(/^\d{1,14}-\d{1,18}$/, "expected the nextCursor of the page before")
    .optional(),
  limit: z.int().min(1).max(200).default(50),
});

type Filter = z.output<typeof input>;

const contains = (text: string): Prisma.StringFilter => ({
  contains: escapeLike(text),
  mode: "insensitive",
});

/** The filter as alternatives, each of which one index gives in order, so that none has to sort its matches. */
async function alternatives(tx: Transaction, { status, search }: Filter): Promise<Prisma.RunWhereInput[]> {
  const statuses = status?.length ? [...new Set(status)] : undefined;
  if (!search) return statuses?.map((one) => ({ status: one })) ?? [{}];
  const named = await tx.workflow.findMany({
    where: { name: contains(search) },
    select: { id: true },
    orderBy: { updatedAt: "desc" },
    take: MOST_NAME_MATCHES,
  });
  const others = [{ id: search }, ...named.map((workflow) => ({ workflowId: workflow.id }))];
  const withErrors = (["failed", "needs_attention"] as const).filter((one) => statuses?.includes(one) ?? true);
  return [
    ...others.map((where) => ({ ...where, status: { in: statuses } })),
    ...withErrors.map((one) => ({ status: one, error: contains(search) })),
  ];
}

function before(cursor: string | undefined): Prisma.RunWhereInput {
  if (cursor === undefined) return {};
  const [time, seq] = cursor.split("-") as [string, string];
  const createdAt = new Date(Number(time));
  return { createdAt: { lte: createdAt }, OR: [{ createdAt: { lt: createdAt } }, { seq: { lt: BigInt(seq) } }] };
}

export const listRuns = defineOperation({
  name: "runs.list",
  description: "Lists runs, newest first.",
  scope: "runs:read",
  method: "GET",
  path: "/runs",
  input,
  output: z.object({ runs: z.array(runSummary), nextCursor: z.string().nullable() }),
  handler: ({ platform, tenantId }, filter) =>
    platform.db.tenant(tenantId, async (tx) => {
      const { workflowId, source, since, until, cursor, limit } = filter;
      const shared = { tenantId, workflowId, source, createdAt: { gte: since, lt: until } };
      const found = new Map<string, SummaryRow>();
      for (const alternative of await alternatives(tx, filter)) {
        const rows = await tx.run.findMany({
          where: { AND: [shared, before(cursor), alternative] },
          select: SUMMARY_COLUMNS,
          orderBy: [{ createdAt: "desc" }, { seq: "desc" }],
          take: limit + 1,
        });
        for (const row of rows) found.set(row.id, row);
      }
      const sorted = [...found.values()].sort((a, b) => +b.createdAt - +a.createdAt || Number(b.seq - a.seq));
      const page = sorted.slice(0, limit);
      const where = { id: { in: [...new Set(page.map((run) => run.workflowId))] } };
      const workflows = await tx.workflow.findMany({ where, select: { id: true, name: true } });
      const names = new Map(workflows.map((workflow) => [workflow.id, workflow.name]));
      const last = sorted.length > limit ? page.at(-1) : undefined;
      return {
        runs: page.map((run) => summaryOf(run, names.get(run.workflowId) ?? "")),
        nextCursor: last ? `${last.createdAt.getTime()}-${last.seq}` : null,
      };
    }),
});
