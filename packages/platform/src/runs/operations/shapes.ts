import { ENTRY_STATUSES } from "@heddle/engine";
import { z } from "zod";
import type { Prisma } from "../../generated/client.ts";
import { isoTime, jsonValue } from "../../operations/shapes.ts";
import { errorOf } from "../result.ts";
import { RUN_SOURCES, RUN_STATUSES, type RunSource, type RunStatus } from "../status.ts";

export const runStatus = z.enum(RUN_STATUSES);
export const entryStatus = z.enum(ENTRY_STATUSES);
export const timeInput = z.iso.datetime({ offset: true });

export const runError = z
  .object({
    message: z.string(),
    step: z.string().nullable(),
    nodeId: z.string().nullable(),
    key: z.string().nullable(),
  })
  .nullable();

export const runSummary = z.object({
  id: z.string(),
  workflowId: z.string(),
  workflowName: z.string(),
  version: z.int(),
  status: runStatus,
  source: z.enum(RUN_SOURCES),
  hold: z.enum(["brake", "turn"]).nullable().describe("Why a queued run may not start yet."),
  createdAt: isoTime,
  startedAt: isoTime.nullable(),
  finishedAt: isoTime.nullable(),
  wakeAt: isoTime.nullable(),
  durationMs: z.number().nullable(),
  error: runError,
});

export const SUMMARY_COLUMNS = {
  id: true,
  seq: true,
  workflowId: true,
  version: true,
  status: true,
  source: true,
  hold: true,
  createdAt: true,
  startedAt: true,
  finishedAt: true,
  wakeAt: true,
  error: true,
  errorKey: true,
  errorNodeId: true,
  errorStep: true,
} as const;

export type SummaryRow = Prisma.RunGetPayload<{ select: typeof SUMMARY_COLUMNS }>;

export function summaryOf(run: SummaryRow, workflowName: string): z.output<typeof runSummary> {
  return {
    id: run.id,
    workflowId: run.workflowId,
    workflowName,
    version: run.version,
    status: run.status as RunStatus,
    source: run.source as RunSource,
    hold: run.hold as "brake" | "turn" | null,
    createdAt: run.createdAt.toISOString(),
    startedAt: run.startedAt?.toISOString() ?? null,
    finishedAt: run.finishedAt?.toISOString() ?? null,
    wakeAt: run.wakeAt?.toISOString() ?? null,
    durationMs: run.finishedAt && Math.max(run.finishedAt.getTime() - run.createdAt.getTime(), 0),
    error: errorOf(run),
  };
}

export const entry = z.object({
  key: z.string(),
  scope: z.string(),
  nodeId: z.string(),
  kind: z.string().describe("Its node's kind, or `call` for a step made by code or an agent."),
  step: z.string().nullable(),
  effect: z.enum(["read", "idempotent", "write"]).nullable(),
  status: entryStatus,
  round: z.array(z.int()).describe("Its index in each loop around it, outermost first."),
  startedAt: isoTime,
  endedAt: isoTime.nullable(),
  input: jsonValue,
  output: jsonValue,
  omitted: z.boolean().describe("Its data is too large to show here."),
  error: z.string().nullable(),
  attempts: z.array(z.object({ startedAt: isoTime, endedAt: isoTime.nullable(), error: z.string().nullable() })),
  until: isoTime.nullable(),
  branch: z.int().nullable().describe("The branch that an `if` took, or -1 for `else`."),
  rounds: z.int().nullable(),
  total: z.int().nullable(),
  hasCalls: z.boolean(),
  reference: z.string().nullable().describe("The id of its approval, or of the run that it called."),
  settledBy: z.string().nullable(),
});
