import { parseJson } from "@heddle/language/values/json";
import { z } from "zod";
import type { Transaction } from "../database/database.ts";
import type { LiveTrigger, Webhook } from "../generated/client.ts";
import { newToken } from "../kernel/ids.ts";
import { defineOperation, type OperationContext } from "../operations/define.ts";
import { notFound } from "../operations/error.ts";
import { id, isoTime, jsonValue } from "../operations/shapes.ts";
import { getRun } from "../runs/operations/read.ts";
import { seal } from "../secrets/seal.ts";
import { ensureWebhook, webhookUrl } from "./addresses.ts";
import { REFUSALS_KEPT } from "./refusals.ts";
import { upcomingTicks } from "./schedule.ts";

const PREVIEWED_RUNS = 5;
const PAST_EVENTS_BYTES = 4_000_000;

async function requireWorkflow(tx: Transaction, workflowId: string): Promise<{ triggerName: string | null }> {
  const workflow = await tx.workflow.findUnique({ where: { id: workflowId }, select: { triggerName: true } });
  if (!workflow) throw notFound("workflow");
  return workflow;
}

function changeWebhook(
  { platform, tenantId }: OperationContext,
  workflowId: string,
  data: Partial<Webhook>,
): Promise<Webhook> {
  return platform.db.tenant(tenantId, async (tx) => {
    await requireWorkflow(tx, workflowId);
    await ensureWebhook(tx, tenantId, workflowId);
    return tx.webhook.update({ where: { workflowId }, data });
  });
}

function nextRuns(live: LiveTrigger | null): string[] {
  if (live?.delivery !== "schedule" || !live.nextAt) return [];
  return upcomingTicks(live, new Date(live.nextAt.getTime() - 1), PREVIEWED_RUNS).map((tick) => tick.toISOString());
}

const get = defineOperation({
  name: "triggers.get",
  description: "How a workflow's trigger is doing: its address, its next runs, and the deliveries that it refused.",
  scope: "workflows:read",
  method: "GET",
  path: "/workflows/{workflowId}/trigger",
  input: z.object({ workflowId: id }),
  output: z.object({
    webhookUrl: z.string().nullable().meta({ description: "It starts runs, so only those who may edit see it." }),
    signed: z.boolean(),
    nextRuns: z.array(isoTime),
    lastError: z.string().nullable(),
    refusals: z.array(z.object({ id: z.string(), at: isoTime, message: z.string(), body: jsonValue })),
  }),
  handler: ({ platform, tenantId, principal }, where) =>
    platform.db.tenant(tenantId, async (tx) => {
      const { triggerName } = await requireWorkflow(tx, where.workflowId);
      const live = await tx.liveTrigger.findUnique({ where });
      const hook = [triggerName, live?.name].includes("webhook")
        ? await ensureWebhook(tx, tenantId, where.workflowId)
        : null;
      const refusals = await tx.webhookRefusal.findMany({ where, orderBy: { createdAt: "desc" }, take: REFUSALS_KEPT });
      return {
        webhookUrl: hook && principal.scopes.includes("workflows:write") ? webhookUrl(platform, hook.token) : null,
        signed: Boolean(hook?.sealedSecret),
        nextRuns: nextRuns(live),
        lastError: live?.lastError ?? null,
        refusals: refusals.map((row) => ({
          ...row,
          at: row.createdAt.toISOString(),
          body: parseJson(row.body ?? "null"),
        })),
      };
    }),
});

const rotate = defineOperation({
  name: "triggers.rotate",
  description: "Give a webhook a new address. The old one stops working at once.",
  scope: "workflows:publish",
  method: "POST",
  path: "/workflows/{workflowId}/trigger/rotate",
  input: z.object({ workflowId: id }),
  output: z.object({ webhookUrl: z.string() }),
  audit: (input) => input,
  async handler(context, { workflowId }) {
    const { token } = await changeWebhook(context, workflowId, { token: newToken() });
    return { webhookUrl: webhookUrl(context.platform, token) };
  },
});

const setSignature = defineOperation({
  name: "triggers.setSignature",
  description:
    "Require a signature on a webhook's deliveries, or stop requiring one. The new secret is shown only here.",
  scope: "workflows:publish",
  method: "PUT",
  path: "/workflows/{workflowId}/trigger/signature",
  input: z.object({ workflowId: id, required: z.boolean() }),
  output: z.object({ secret: z.string().nullable() }),
  audit: (input) => input,
  async handler(context, { workflowId, required }) {
    const secret = required ? newToken() : null;
    await changeWebhook(context, workflowId, {
      sealedSecret: secret && seal(context.platform, context.tenantId, secret),
    });
    return { secret };
  },
});

const pastEvents = defineOperation({
  name: "triggers.pastEvents",
  description:
    "The events that started a workflow's latest runs, newest first, to rehearse with. At most 4 MB of them.",
  scope: "runs:read",
  method: "GET",
  path: "/workflows/{workflowId}/events",
  input: z.object({ workflowId: id, limit: z.int().min(1).max(100).default(20) }),
  output: z.object({ events: z.array(z.object({ runId: z.string(), at: isoTime, event: jsonValue })) }),
  async handler(context, { workflowId, limit }) {
    const rows = await context.platform.db.tenant(context.tenantId, async (tx) => {
      await requireWorkflow(tx, workflowId);
      return tx.$queryRaw<{ id: string; bytes: number }[]>`
        SELECT id, octet_length(event) AS bytes FROM run WHERE workflow_id = ${workflowId}
        ORDER BY created_at DESC, seq DESC LIMIT ${limit}`;
    });
    const events = [];
    let bytes = 0;
    for (const row of rows) {
      if ((bytes += row.bytes) > PAST_EVENTS_BYTES && events.length > 0) break;
      // Read as the run shows it, with its secrets masked.
      const { createdAt, event } = await getRun.handler(context, { id: row.id, withWorkflow: false });
      events.push({ runId: row.id, at: createdAt, event });
    }
    return { events };
  },
});

export const triggerOperations = [get, rotate, setSignature, pastEvents];
