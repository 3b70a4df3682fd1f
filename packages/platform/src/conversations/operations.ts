import type { Conversation } from "@heddle/builder";
import { conversationSchema } from "@heddle/builder/conversation/shapes";
import { emptyWorkflow, validateValue } from "@heddle/language";
import { z } from "zod";
import { newId } from "../kernel/ids.ts";
import { loadModelSettings } from "../models/settings.ts";
import { callOperation } from "../operations/call.ts";
import { defineOperation, type OperationContext } from "../operations/define.ts";
import { notFound, OperationError } from "../operations/error.ts";
import { id, isoTime, jsonValue } from "../operations/shapes.ts";
import { decide } from "./decide.ts";
import { builder } from "./load-builder.ts";
import { nudge } from "./nudge.ts";
import { slackManifest } from "./slack/manifest.ts";
import {
  describeConversation,
  insertConversation,
  loadConversation,
  type StoredConversation,
  storeFor,
} from "./store.ts";

const MAX_MESSAGE_LENGTH = 8000;

const text = z.string().max(MAX_MESSAGE_LENGTH);
const timeZone = z
  .string()
  .max(100)
  .refine(
    (zone) => validateValue({ type: "string", format: "time-zone" }, zone).length === 0,
    "expected a time zone, such as Europe/Warsaw",
  );

/** A conversation is its member's own: the builder works in it with that member's rights. */
async function loadOwn(
  { platform, principal, tenantId }: OperationContext,
  conversationId: string,
): Promise<StoredConversation> {
  const stored = await loadConversation(platform, { tenantId, id: conversationId });
  if (stored.userId !== principal.userId) throw notFound("conversation");
  return stored;
}

async function wakeAndDescribe(context: OperationContext, conversationId: string): Promise<Conversation> {
  await nudge(context.platform, { tenantId: context.tenantId, id: conversationId });
  return describeConversation(conversationId, await loadOwn(context, conversationId));
}

async function subjectOf(
  { platform, principal }: OperationContext,
  workflowId?: string,
  runId?: string,
): Promise<string> {
  if (runId !== undefined) return (await callOperation(platform, principal, "runs.get", { id: runId })).workflowId;
  if (workflowId !== undefined)
    return (await callOperation(platform, principal, "workflows.get", { id: workflowId })).id;
  return (
    await callOperation(platform, principal, "workflows.create", {
      workflow: emptyWorkflow((await builder()).UNTITLED),
    })
  ).id;
}

const start = defineOperation({
  name: "conversations.start",
  description:
    "Start talking to the builder: about a workflow, about one of its runs, or else about a new empty draft.",
  scope: "conversations:write",
  method: "POST",
  path: "/conversations",
  input: z.object({
    text: text.optional(),
    workflowId: id.optional(),
    runId: id.optional(),
    timeZone: timeZone.default("UTC"),
  }),
  output: conversationSchema,
  async handler(context, input) {
    const { platform, principal, tenantId } = context;
    const { newConversation, receive } = await builder();
    const state = newConversation({
      person: { name: principal.name, email: principal.email, timeZone: input.timeZone },
      workflowId: await subjectOf(context, input.workflowId, input.runId),
      runId: input.runId ?? null,
      mode: (await loadModelSettings(platform, tenantId)).choice ? "model" : "guided",
    });
    const opening =
      input.text?.trim() ||
      (input.runId === undefined ? "" : "Why did this run go wrong? Mend the workflow if it is at fault.");
    if (opening) receive(state, { text: opening });
    const conversationId = newId("conv");
    await platform.db.tenantSql(tenantId, (client) => insertConversation(client, conversationId, principal, state));
    return wakeAndDescribe(context, conversationId);
  },
});

const get = defineOperation({
  name: "conversations.get",
  description: "Read one of your conversations: its messages, open question, progress and proposal.",
  scope: "conversations:read",
  method: "GET",
  path: "/conversations/{id}",
  input: z.object({ id }),
  output: conversationSchema,
  handler: async (context, input) => describeConversation(input.id, await loadOwn(context, input.id)),
});

const list = defineOperation({
  name: "conversations.list",
  description: "List your latest conversations, newest first.",
  scope: "conversations:read",
  method: "GET",
  path: "/conversations",
  input: z.object({ workflowId: id.optional() }),
  output: z.object({
    conversations: z.array(
      conversationSchema.pick({ id: true, workflowId: true, title: true, status: true, updatedAt: true }),
    ),
  }),
  async handler({ platform, principal, tenantId }, { workflowId }) {
    const rows = await platform.db.tenant(tenantId, (tx) =>
      tx.conversation.findMany({
        where: { userId: principal.userId, workflowId },
        select: { id: true, workflowId: true, title: true, status: true, updatedAt: true },
        orderBy: { updatedAt: "desc" },
        take: 50,
      }),
    );
    return {
      conversations: rows.map((row) => ({
        ...row,
        status: row.status as Conversation["status"],
        updatedAt: row.updatedAt.toISOString(),
      })),
    };
  },
});

const send = defineOperation({
  name: "conversations.send",
  description: "Say something, or answer the open question with one of its choices or a value. The reply comes later.",
  scope: "conversations:write",
  method: "POST",
  path: "/conversations/{id}/messages",
  maxBodyBytes: 64 * 1024,
  input: z.object({
    id,
    text: text.optional(),
    questionId: id.optional(),
    choiceId: id.optional(),
    value: jsonValue.optional(),
    key: id.optional().describe("A message sent again with the same key is taken once."),
  }),
  output: conversationSchema,
  async handler(context, { id: conversationId, ...sent }) {
    await loadOwn(context, conversationId);
    const { receive } = await builder();
    const refusal = await storeFor(context.platform, { tenantId: context.tenantId, id: conversationId }).update(
      (state) => receive(state, sent),
    );
    if (refusal) throw new OperationError("conflict", refusal);
    return wakeAndDescribe(context, conversationId);
  },
});

const decideProposal = defineOperation({
  name: "conversations.decide",
  description: "Approve a proposal, which saves it to the draft and can also publish it, or reject it.",
  scope: "conversations:write",
  method: "POST",
  path: "/conversations/{id}/decision",
  input: z.object({ id, proposalId: id, decision: z.enum(["approve", "reject"]), publish: z.boolean().optional() }),
  output: conversationSchema,
  audit: ({ decision }) => ({ decision }),
  async handler(context, input) {
    await loadOwn(context, input.id);
    await decide(context, input);
    return wakeAndDescribe(context, input.id);
  },
});

const stop = defineOperation({
  name: "conversations.stop",
  description: "Stop whatever the builder is doing in a conversation.",
  scope: "conversations:write",
  method: "POST",
  path: "/conversations/{id}/stop",
  input: z.object({ id }),
  output: conversationSchema,
  async handler(context, input) {
    await loadOwn(context, input.id);
    await storeFor(context.platform, { tenantId: context.tenantId, id: input.id }).update((await builder()).stop);
    return wakeAndDescribe(context, input.id);
  },
});

const gaps = defineOperation({
  name: "conversations.gaps",
  description: "List what people asked for that could not be built, most asked first.",
  scope: "audit:read",
  method: "GET",
  path: "/capability-gaps",
  input: z.object({}),
  output: z.object({
    gaps: z.array(z.object({ capability: z.string(), request: z.string(), count: z.int(), lastAskedAt: isoTime })),
  }),
  async handler({ platform, tenantId }) {
    const rows = await platform.db.tenant(tenantId, (tx) =>
      tx.capabilityGap.findMany({ orderBy: [{ count: "desc" }, { lastAskedAt: "desc" }], take: 200 }),
    );
    return { gaps: rows.map((row) => ({ ...row, lastAskedAt: row.lastAskedAt.toISOString() })) };
  },
});

export const conversationOperations = [start, get, list, send, decideProposal, stop, gaps, slackManifest];
