import { z } from "zod";
import type { Principal } from "../../access/principal.ts";
import { decideFromSlack } from "../../approvals/slack.ts";
import type { Platform } from "../../kernel/platform.ts";
import { callOperation } from "../../operations/call.ts";
import { OperationError } from "../../operations/error.ts";
import { callSlack, linkedMember, type SlackConnection } from "./api.ts";
import { type Block, escape, type Pressed, section } from "./blocks.ts";
import { NOT_LINKED } from "./messages.ts";

export const pressEvent = z.object({
  type: z.literal("block_actions"),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  message: z.object({
    ts: z.string(),
    thread_ts: z.string().optional(),
    text: z.string().default(""),
    blocks: z.array(z.looseObject({ type: z.string() })).default([]),
  }),
  actions: z.tuple([
    z.object({ action_id: z.string(), value: z.string().default(""), text: z.object({ text: z.string() }).optional() }),
  ]),
});

export type Press = z.output<typeof pressEvent>;

async function pressBuilderButton(
  platform: Platform,
  principal: Principal,
  action: string,
  value: string,
): Promise<void> {
  const { id, questionId, choiceId, proposalId } = JSON.parse(value) as Pressed;
  try {
    if (proposalId === undefined)
      await callOperation(platform, principal, "conversations.send", {
        id,
        questionId,
        choiceId,
        key: `${questionId} ${choiceId}`,
      });
    else
      await callOperation(platform, principal, "conversations.decide", {
        id,
        proposalId,
        decision: action === "reject" ? "reject" : "approve",
        publish: action === "publish",
      });
  } catch (error) {
    if (error instanceof OperationError && error.code === "not_found")
      throw new OperationError("forbidden", "Only the person who started this conversation can answer it.");
    throw error;
  }
}

/** Acts as whoever clicked, and then puts what was chosen in place of the buttons. */
export async function takePress(platform: Platform, connection: SlackConnection, press: Press): Promise<void> {
  const [{ action_id: actionId, value, text: label }] = press.actions;
  const [owner, action = ""] = actionId.split(":");
  if ((owner !== "builder" && owner !== "approval") || value === "") return;
  const member = await linkedMember(platform, connection, press.user.id);
  if (!member) throw new OperationError("forbidden", NOT_LINKED);
  const { principal } = member;
  let outcome = `${principal.name} chose “${label?.text ?? action}”.`;
  if (owner === "approval") outcome = await decideFromSlack(platform, principal, { actionId, value });
  else await pressBuilderButton(platform, principal, action, value);

  const { ts, text, blocks } = press.message;
  const kept = blocks.filter(({ type }) => type !== "actions") as Block[];
  // The decision stands whether or not the message can be changed, and Slack is waiting for its answer.
  callSlack(platform, connection, (api) =>
    api.chat.update({ channel: press.channel.id, ts, text, blocks: [...kept, section(escape(outcome))] }),
  ).catch((error: unknown) => platform.log.warn({ err: error }, "A Slack message could not be updated"));
}
