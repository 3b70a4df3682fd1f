import { z } from "zod";
import { defineOperation } from "../operations/define.ts";
import { notFound } from "../operations/error.ts";
import { done, id, isoTime, label } from "../operations/shapes.ts";
import { ALERT_KINDS, type AlertKind } from "./raise.ts";

const list = defineOperation({
  name: "alerts.list",
  description: "Problems that need a look, grouped by workflow and kind, newest first.",
  scope: "workspace:read",
  method: "GET",
  path: "/alerts",
  input: z.object({ dismissed: z.boolean().default(false) }),
  output: z.object({
    alerts: z.array(
      z.object({
        id: z.string(),
        kind: z.enum(ALERT_KINDS),
        workflowId: z.string(),
        workflowName: z.string(),
        runId: z.string().nullable(),
        message: z.string(),
        count: z.number(),
        firstAt: isoTime,
        lastAt: isoTime,
      }),
    ),
  }),
  handler: ({ platform, tenantId }, { dismissed }) =>
    platform.db.tenant(tenantId, async (tx) => {
      const rows = await tx.alert.findMany({
        where: { tenantId, dismissedAt: dismissed ? { not: null } : null },
        orderBy: { lastAt: "desc" },
        take: 200,
      });
      const workflows = await tx.workflow.findMany({
        where: { id: { in: rows.map((row) => row.workflowId) } },
        select: { id: true, name: true },
      });
      const names = new Map(workflows.map((workflow) => [workflow.id, workflow.name]));
      const alerts = rows.map((row) => ({
        ...row,
        kind: row.kind as AlertKind,
        workflowName: names.get(row.workflowId) ?? "",
        firstAt: row.firstAt.toISOString(),
        lastAt: row.lastAt.toISOString(),
      }));
      return { alerts };
    }),
});

const dismiss = defineOperation({
  name: "alerts.dismiss",
  description: "Put an alert away. If the problem comes back, it opens a new one.",
  scope: "workflows:write",
  method: "POST",
  path: "/alerts/{id}/dismiss",
  input: z.object({ id }),
  output: done,
  async handler({ platform, tenantId }, where) {
    const { count } = await platform.db.tenant(tenantId, (tx) =>
      tx.alert.updateMany({ where, data: { dismissedAt: new Date() } }),
    );
    if (count === 0) throw notFound("alert");
    platform.events.publish(tenantId, { topic: "inbox", type: "alert" });
    return { ok: true as const };
  },
});

const destinations = z.object({
  email: z.boolean().meta({ description: "Mail each workflow's owner." }),
  slackChannel: z.object({ id, name: label }).nullable(),
});

const settings = defineOperation({
  name: "alerts.settings",
  description: "Where alerts are sent, besides the inbox.",
  scope: "workspace:read",
  method: "GET",
  path: "/alert-settings",
  input: z.object({}),
  output: destinations,
  async handler({ platform, tenantId }) {
    const row = await platform.db.tenant(tenantId, (tx) => tx.alertSetting.findUnique({ where: { tenantId } }));
    const slackChannel = row?.slackChannelId ? { id: row.slackChannelId, name: row.slackChannelName ?? "" } : null;
    return { email: row?.email ?? true, slackChannel };
  },
});

const configure = defineOperation({
  name: "alerts.configure",
  description: "Choose where alerts are sent, besides the inbox.",
  scope: "workspace:write",
  method: "PUT",
  path: "/alert-settings",
  input: destinations,
  output: done,
  audit: (input) => input,
  async handler({ platform, tenantId }, { email, slackChannel }) {
    const update = { email, slackChannelId: slackChannel?.id ?? null, slackChannelName: slackChannel?.name ?? null };
    await platform.db.tenant(tenantId, (tx) =>
      tx.alertSetting.upsert({ where: { tenantId }, create: { tenantId, ...update }, update }),
    );
    return { ok: true as const };
  },
});

export const alertOperations = [list, dismiss, settings, configure];
