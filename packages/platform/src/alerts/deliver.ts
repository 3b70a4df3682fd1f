import type { SlackClient } from "@heddle/connectors/slack/client";
import { escapeForSink } from "@heddle/language";
import { isAtLeast } from "../access/scopes.ts";
import { withClient } from "../connections/clients.ts";
import type { Alert } from "../generated/client.ts";
import type { Platform } from "../kernel/platform.ts";
import { listMembers } from "../members/members.ts";
import type { AlertKind } from "./raise.ts";

const QUIET_MS = 60 * 60_000;
const SLACK_TIMEOUT_MS = 15_000;

const HEADLINES: Record<AlertKind, (count: number) => string> = {
  "run-failed": (count) => (count === 1 ? "a run failed" : `${count} runs failed`),
  "needs-attention": (count) => (count === 1 ? "a run needs attention" : `${count} runs need attention`),
  drift: () => "a connected system has changed",
  access: () => "it may no longer use a connection",
  brake: () => "its events are being held",
  trigger: () => "its trigger cannot look for new events",
};

/** The owner; and the admins once the owner has left, or when it is they who can mend it. */
async function recipients(platform: Platform, { tenantId, kind }: Alert, ownerId: string): Promise<string[]> {
  const members = await listMembers(platform, tenantId);
  const adminsToo = kind === "access" || !members.some(({ userId }) => userId === ownerId);
  return members
    .filter(({ userId, role }) => userId === ownerId || (adminsToo && isAtLeast(role, "admin")))
    .map(({ email }) => email);
}

async function tell(platform: Platform, alert: Alert): Promise<void> {
  const { tenantId, workflowId, runId } = alert;
  const { workflow, setting } = await platform.db.tenant(tenantId, async (tx) => ({
    workflow: await tx.workflow.findUniqueOrThrow({ where: { id: workflowId }, select: { name: true, ownerId: true } }),
    setting: await tx.alertSetting.findUnique({ where: { tenantId } }),
  }));
  const subject = `${workflow.name}: ${HEADLINES[alert.kind as AlertKind](alert.count - alert.toldCount)}`;
  const link = `${platform.settings.publicUrl}/${runId ? `run?id=${runId}` : `workflow?id=${workflowId}`}`;

  const sending: Promise<unknown>[] = [];
  if (setting?.email ?? true) {
    const text = `${alert.message}\n\n${link}\n\nYou get at most one mail an hour about this.`;
    sending.push(recipients(platform, alert, workflow.ownerId).then((to) => platform.mail.send({ to, subject, text })));
  }
  const channel = setting?.slackChannelId;
  if (channel) {
    const text = `*${escapeForSink("mrkdwn", subject)}*\n${escapeForSink("mrkdwn", alert.message)}\n<${link}|Open in Heddle>`;
    sending.push(
      withClient(platform, tenantId, { app: "slack" }, (slack: SlackClient) =>
        slack.call(AbortSignal.timeout(SLACK_TIMEOUT_MS), (api) => api.chat.postMessage({ channel, text })),
      ),
    );
  }
  const results = await Promise.allSettled(sending);
  const failures = results.filter((result) => result.status === "rejected");
  for (const { reason } of failures)
    platform.log.warn({ err: reason, tenantId, workflowId }, "Could not send an alert");
  if (failures.length === 0 || failures.length < results.length) {
    await platform.db.systemClient.alert.updateMany({ where: { id: alert.id }, data: { toldCount: alert.count } });
  }
}

/** Sends each open alert at once, and then at most hourly with the count of what has happened since. */
export async function deliverAlerts(platform: Platform): Promise<void> {
  const { alert } = platform.db.systemClient;
  const due = await alert.findMany({
    where: {
      dismissedAt: null,
      count: { gt: alert.fields.toldCount },
      OR: [{ toldAt: null }, { toldAt: { lt: new Date(Date.now() - QUIET_MS) } }],
    },
    take: 50,
  });
  await Promise.all(
    due.map(async (row) => {
      const { count } = await alert.updateMany({
        where: { id: row.id, toldAt: row.toldAt },
        data: { toldAt: new Date() },
      });
      if (count === 1) await tell(platform, row);
    }),
  );
}
