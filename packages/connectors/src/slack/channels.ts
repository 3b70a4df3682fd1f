import type { LookupOption } from "@heddle/language";
import { z } from "zod";
import { collectPages, defineLookup, StepError } from "../kit/index.ts";
import { nullOn, refusedWith, type SlackClient } from "./client.ts";

export const channelInput = z.string().min(1).meta({
  title: "Channel",
  description: "The Slack channel, such as #sales.",
  "x-ref": "slack.channel",
  "x-role": "recipient",
});

export const channelOutput = z.object({
  id: z.string().meta({ title: "Channel id" }),
  name: z.string().meta({ title: "Name", description: "Without the #." }),
});

export type Channel = z.output<typeof channelOutput>;

const CHANNEL_ID = /^[CGD](?=.*\d)[A-Z\d]{6,}$/;
const LIST_LIFETIME_MS = 60_000;

const lists = new WeakMap<SlackClient, { at: number; channels: Channel[] }>();

function readChannels(slack: SlackClient, types: string, signal: AbortSignal): Promise<Channel[]> {
  return collectPages({ service: "Slack" }, async (cursor) => {
    const page = await slack.call(signal, (api) =>
      api.conversations.list({ types, exclude_archived: true, limit: 1000, cursor }),
    );
    const items = (page.channels ?? []).map(({ id = "", name = "" }) => ({ id, name }));
    return { items, next: page.response_metadata?.next_cursor };
  });
}

/** Slack cannot search channels and allows few listings a minute, so a recent list is used while it has a match. */
export async function findChannels(
  slack: SlackClient,
  matches: (channel: Channel) => boolean,
  signal: AbortSignal,
): Promise<Channel[]> {
  const recent = lists.get(slack);
  const known = recent && Date.now() - recent.at < LIST_LIFETIME_MS ? recent.channels.filter(matches) : [];
  if (known.length > 0) return known;
  const channels =
    (await readChannels(slack, "public_channel,private_channel", signal).catch(nullOn("missing_scope"))) ??
    (await readChannels(slack, "public_channel", signal));
  lists.set(slack, { at: Date.now(), channels });
  return channels.filter(matches);
}

/** A name as Slack allows it: lower case, with hyphens. */
export function toChannelName(text: string): string {
  const words = text
    .toLowerCase()
    .replaceAll(/['’]/g, "")
    .match(/[\p{L}\p{M}\p{N}_]+/gu);
  return (words ?? []).join("-").slice(0, 80);
}

/** Takes an id, or a name that a run worked out. */
export async function channelId(slack: SlackClient, reference: string, signal: AbortSignal): Promise<string> {
  if (CHANNEL_ID.test(reference)) return reference;
  const name = reference.trim().replace(/^#/, "").toLowerCase();
  const [channel] = await findChannels(slack, (candidate) => candidate.name === name, signal);
  if (channel) return channel.id;
  throw new StepError("refused", `Slack has no channel #${name}. If it is private, invite the app to it first.`);
}

/** An app must be in a channel to act there, and may join a public one by itself. */
export async function asMember<Result>(
  slack: SlackClient,
  channel: string,
  signal: AbortSignal,
  act: () => Promise<Result>,
): Promise<Result> {
  try {
    return await act();
  } catch (error) {
    if (!refusedWith(error, "not_in_channel")) throw error;
    await slack.call(signal, (api) => api.conversations.join({ channel })).catch(() => Promise.reject(error));
    return act();
  }
}

function toOption({ id = "", name = "" }: Partial<Channel>): LookupOption {
  return { id, name: `#${name}` };
}

export const channelLookup = defineLookup<SlackClient>({
  name: "channel",
  title: "Slack channel",
  async search(slack, query, signal) {
    const words = toChannelName(query).split("-");
    // A name that looks exact may be a channel made a moment ago.
    if (query.startsWith("#")) await findChannels(slack, ({ name }) => name === query.slice(1), signal);
    return (await findChannels(slack, ({ name }) => words.some((word) => name.includes(word)), signal)).map(toOption);
  },
  async byId(slack, channel, signal) {
    const info = await slack
      .call(signal, (api) => api.conversations.info({ channel }))
      .catch(nullOn("channel_not_found"));
    return info?.channel && !info.channel.is_archived ? toOption(info.channel) : null;
  },
});
