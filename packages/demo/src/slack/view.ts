import type { Company } from "../store.ts";
import { DemoError } from "../system.ts";
import { activity, BOT, channels, messages, users, type Block, type Channel, type Message } from "./workspace.ts";

export type SlackView = {
  channels: { id: string; name: string; direct: boolean; messages: number }[];
  channel: string;
  messages: {
    ts: string;
    at: string;
    author: string;
    bot: boolean;
    text: string;
    threadTs: string | null;
    buttons: { actionId: string; label: string; style: string | null; url: string | null }[];
  }[];
};

const SHOWN_MESSAGES = 500;

export async function channelLabel(company: Company, channel: Channel): Promise<string> {
  return channel.user ? ((await users(company).get(channel.user))?.name ?? channel.user) : `#${channel.name}`;
}

/** Takes an id, a name, or a name with its `#`. */
export async function findChannel(company: Company, reference: string): Promise<Channel> {
  const all = await channels(company).list();
  const channel = all.find(({ id, name }) => id === reference || name === reference.replace(/^#/, ""));
  if (!channel) throw new DemoError(`The demo Slack has no channel "${reference}". Try #general or #sales.`);
  return channel;
}

function blockTexts({ type, text, elements = [] }: Block): string[] {
  const parts =
    type === "context" ? elements.map((element) => element.text) : [typeof text === "object" ? text.text : text];
  return parts.filter((part) => typeof part === "string");
}

/** Slack shows a message's blocks when it has any, and keeps its text for notifications. */
function shownText(message: Message): string {
  return message.blocks?.flatMap(blockTexts).join("\n") || message.text;
}

/** What a person would see in one channel: by default, the one with the latest message. */
export async function readSlack(company: Company, reference?: string): Promise<SlackView> {
  const all = await channels(company).list();
  const active = (await activity(company).list()).toSorted((a, b) => b.latest.localeCompare(a.latest));
  const names = new Map([...all, ...(await users(company).list())].map(({ id, name }) => [id, name]));
  const channel = await findChannel(company, reference ?? active[0]?.id ?? "general");
  return {
    channels: all.map(({ id, name, user }) => ({
      id,
      name: name ?? names.get(user ?? "") ?? id,
      direct: user !== undefined,
      messages: active.find((entry) => entry.id === id)?.count ?? 0,
    })),
    channel: channel.id,
    messages: (await messages(company, channel.id).list(SHOWN_MESSAGES)).map((message) => ({
      ts: message.id,
      at: new Date(Number(message.id) * 1000).toISOString(),
      author: names.get(message.user) ?? message.user,
      bot: message.user === BOT.userId,
      text: shownText(message).replaceAll(
        /<([@#])(\w+)>/g,
        (_, sign: string, id: string) => sign + (names.get(id) ?? id),
      ),
      threadTs: message.threadTs ?? null,
      buttons: (message.blocks ?? [])
        .flatMap((block) => block.elements ?? [])
        .filter((element) => element.type === "button")
        .map((button) => ({
          actionId: button.action_id ?? "",
          label: button.text?.text ?? "",
          style: button.style ?? null,
          url: button.url ?? null,
        })),
    })),
  };
}
