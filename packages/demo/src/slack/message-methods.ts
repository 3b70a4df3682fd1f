import type { Company } from "../store.ts";
import { arrive } from "../system.ts";
import { paged, type Arguments, type Method } from "./directory-methods.ts";
import { channelLabel } from "./view.ts";
import {
  addMessage,
  APP_ID,
  BOT,
  channelById,
  channels,
  directChannel,
  messages,
  SlackRefusal,
  type Block,
  type Channel,
  type Message,
} from "./workspace.ts";

export function wireMessage({ id, user, text, threadTs, blocks, metadata }: Message, withMetadata = false): object {
  const bot = user === BOT.userId ? { bot_id: BOT.botId, app_id: APP_ID } : {};
  return {
    type: "message",
    ts: id,
    user,
    text,
    thread_ts: threadTs,
    blocks,
    ...bot,
    ...(withMetadata && { metadata }),
  };
}

function parseArgument(text: string | undefined, refusal: string): unknown {
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    throw new SlackRefusal(refusal);
  }
}

function isValidBlock({ type, text, elements = [] }: Block): boolean {
  const length = typeof text === "object" ? (text.text?.length ?? 1) : 1;
  const actions = elements.flatMap((element) => element.action_id ?? []);
  return (
    (type !== "section" || (length > 0 && length <= 3000)) &&
    new Set(actions).size === actions.length &&
    elements.every((button) => (button.value?.length ?? 0) <= 2000 && (button.text?.text?.length ?? 0) <= 75)
  );
}

function readContent(args: Arguments): Pick<Message, "text" | "blocks"> {
  if (args.markdown_text && (args.text || args.blocks)) throw new SlackRefusal("markdown_text_conflict");
  const blocks = parseArgument(args.blocks, "invalid_blocks_format") as Block[] | undefined;
  if (blocks && !Array.isArray(blocks)) throw new SlackRefusal("invalid_blocks_format");
  if (blocks && (blocks.length > 50 || !blocks.every(isValidBlock))) throw new SlackRefusal("invalid_blocks");
  const text = args.text ?? args.markdown_text ?? "";
  if (!text && !blocks?.length) throw new SlackRefusal("no_text");
  return { text: text.slice(0, 40_000), blocks };
}

/** Posting, unlike the other methods, also takes a channel's name or a person's id. */
async function postTarget(company: Company, target = ""): Promise<Channel> {
  if (target.startsWith("U")) return directChannel(company, target);
  if (/^[CD]/.test(target)) return channelById(company, target);
  const named = (await channels(company).list()).find((channel) => channel.name === target.replace("#", ""));
  return named ?? channelById(company, target);
}

async function listMessages(company: Company, args: Arguments, select: (all: Message[]) => Message[]): Promise<object> {
  const channel = await channelById(company, args.channel);
  if (!channel.members.includes(BOT.userId)) throw new SlackRefusal("not_in_channel");
  const selected = select(await messages(company, channel.id).list());
  const { page, response_metadata } = paged(
    selected.filter((message) => Number(message.id) > Number(args.oldest ?? 0)),
    args,
  );
  return {
    messages: page.map((message) => wireMessage(message, args.include_all_metadata === "true")),
    has_more: response_metadata.next_cursor !== "",
    response_metadata,
  };
}

export const messageMethods: Record<string, Method> = {
  async "chat.postMessage"(company, args) {
    const channel = await postTarget(company, args.channel);
    if (channel.archived) throw new SlackRefusal("is_archived");
    if (!channel.members.includes(BOT.userId)) throw new SlackRefusal("not_in_channel");
    // Slack puts a reply to a reply in the same thread, and posts a reply to nothing as a new message.
    const parent = args.thread_ts ? await messages(company, channel.id).get(args.thread_ts) : undefined;
    const message = await addMessage(company, channel, {
      ...readContent(args),
      user: BOT.userId,
      threadTs: parent?.threadTs ?? parent?.id,
      metadata: parseArgument(args.metadata, "invalid_metadata_format"),
    });
    await arrive(company, "slack", `Message to ${await channelLabel(company, channel)}`, message.text);
    return { channel: channel.id, ts: message.id, message: wireMessage(message, true) };
  },

  async "chat.update"(company, args) {
    const channel = await channelById(company, args.channel);
    const message = await messages(company, channel.id).get(args.ts ?? "");
    if (!message) throw new SlackRefusal("message_not_found");
    if (message.user !== BOT.userId) throw new SlackRefusal("cant_update_message");
    const updated = { ...message, ...readContent(args) };
    await messages(company, channel.id).put(updated);
    return { channel: channel.id, ts: message.id, text: updated.text, message: wireMessage(updated) };
  },

  async "chat.postEphemeral"(company, args) {
    const channel = await channelById(company, args.channel);
    const draft = { ...readContent(args), user: BOT.userId, threadTs: args.thread_ts };
    return { message_ts: (await addMessage(company, channel, draft)).id };
  },

  "conversations.history": (company, args) =>
    listMessages(company, args, (all) => all.filter((message) => !message.threadTs).reverse()),

  "conversations.replies": (company, args) =>
    listMessages(company, args, (all) => {
      const thread = all.filter((message) => message.id === args.ts || message.threadTs === args.ts);
      if (thread.length === 0) throw new SlackRefusal("thread_not_found");
      return thread;
    }),
};
