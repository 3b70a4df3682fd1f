import type { Answer, Question } from "@heddle/engine";
import { TEAM_PREFIX } from "../catalog/own-lookups.ts";
import type { Approval, Prisma } from "../generated/client.ts";
import { newId } from "../kernel/ids.ts";
import type { Platform } from "../kernel/platform.ts";
import { listMembers, type Member } from "../members/members.ts";
import { activeRuns } from "../runs/active.ts";
import { storable } from "../kernel/text.ts";
import { announceApproval, notifyApprovers } from "./notify.ts";

type Asker = { id: string; tenantId: string; workflowId: string };
type Approver = { name: string; people: { email: string; userId?: string }[] };

const EMAIL = /^[^\s@\p{Cc}]{1,100}@[^\s@\p{Cc}]{1,200}$/u;
const LONGEST_MESSAGE = 20_000;
const MOST_RECIPIENTS = 200;

function approverOf(given: string, members: Member[]): Approver {
  if (given.startsWith(TEAM_PREFIX)) {
    const name = given.slice(TEAM_PREFIX.length);
    return { name, people: members.filter(({ teams }) => teams.includes(name)) };
  }
  const member = members.find(({ userId, email }) => userId === given || email.toLowerCase() === given.toLowerCase());
  return member
    ? { name: member.name, people: [member] }
    : { name: given, people: EMAIL.test(given) ? [{ email: given }] : [] };
}

/** Gives why it cannot be asked, if it cannot. */
async function open(
  platform: Platform,
  run: Asker,
  { key, resumes, input, until }: Question,
): Promise<string | undefined> {
  const { id: runId, tenantId, workflowId } = run;
  const members = await listMembers(platform, tenantId);
  const approvers = (input.approvers as string[]).map((given) => approverOf(given.trim(), members));
  const names = approvers.map(({ name }) => storable(name, 200));
  const recipients = new Map(
    approvers.flatMap(({ people }) => people).map((one) => [one.email.toLowerCase(), one.userId]),
  );
  if (recipients.size === 0) {
    return `Nobody can approve this: ${names.join(", ")} is not a member, a team with members or an email address.`;
  }
  if (recipients.size > MOST_RECIPIENTS) return `An approval can go to ${MOST_RECIPIENTS} people at most.`;
  const id = newId("approval");
  const asked = { message: storable(String(input.message), LONGEST_MESSAGE), approvers: names };
  const approval = {
    ...asked,
    id,
    tenantId,
    runId,
    workflowId,
    key,
    resumes,
    expiresAt: until ? new Date(until) : null,
  };
  await platform.db.tenant(tenantId, async (tx) => {
    const { count } = await tx.approval.createMany({ data: [approval], skipDuplicates: true });
    const data = Array.from(recipients, ([email, userId]) => ({ approvalId: id, tenantId, email, userId }));
    if (count > 0) await tx.approvalRecipient.createMany({ data });
  });
  platform.events.publish(tenantId, { topic: "inbox", type: "approval" });
  activeRuns(platform).inBackground("tell the approvers", notifyApprovers(platform, id));
  return undefined;
}

function answerOf({ id: reference, status, decidedBy, comment }: Approval): Answer {
  if (status === "pending") return { state: "pending", reference };
  if (status === "withdrawn") return { state: "failed", message: "The request for approval was withdrawn.", reference };
  const output = { approved: status === "approved", timedOut: status === "timed_out", by: decidedBy, comment };
  return { state: "done", output, reference };
}

export async function askApproval(platform: Platform, run: Asker, question: Question): Promise<Answer> {
  const where = { runId: run.id, key: question.key, resumes: question.resumes };
  const find = (): Promise<Approval | null> =>
    platform.db.tenant(run.tenantId, (tx) => tx.approval.findFirst({ where }));
  let approval = await find();
  if (!approval) {
    const problem = await open(platform, run, question);
    if (problem) return { state: "failed", message: problem };
    approval = await find();
  }
  if (approval?.status === "pending" && question.until !== undefined && Date.now() >= question.until) {
    await close(platform, run.tenantId, where, "timed_out");
    approval = await find();
  }
  return answerOf(approval!);
}

/** Only what is still pending is closed, so a decision that was committed first stands. */
async function close(
  platform: Platform,
  tenantId: string,
  where: Prisma.ApprovalWhereInput,
  status: "timed_out" | "withdrawn",
): Promise<void> {
  const closed = await platform.db.tenant(tenantId, (tx) =>
    tx.approval.updateManyAndReturn({
      where: { ...where, status: "pending" },
      data: { status, decidedAt: new Date() },
    }),
  );
  for (const approval of closed) announceApproval(platform, approval);
}

export function withdrawApprovals(
  platform: Platform,
  tenantId: string,
  where: Prisma.ApprovalWhereInput,
): Promise<void> {
  return close(platform, tenantId, where, "withdrawn");
}
