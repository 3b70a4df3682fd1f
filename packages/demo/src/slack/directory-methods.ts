import { COMPANY_NAME } from "../people.ts";
import type { Company } from "../store.ts";
import { arrive, pageOf, randomId } from "../system.ts";
import {
  BOT,
  channelById,
  channels,
  directChannel,
  SlackRefusal,
  TEAM_ID,
  userByEmail,
  users,
  type Channel,
  type User,
} from "./workspace.ts";

export type Arguments = Record<string, string | undefined>;
export type Method = (company: Company, args: Arguments) => Promise<object>;

/** Slack gives fewer than were asked for whenever it likes, so clients must follow the cursor. */
const LONGEST_PAGE = 20;

export function paged<Item>(
  items: Item[],
  args: Arguments,
): { page: Item[]; response_metadata: { next_cursor: string } } {
  const start = Number(Buffer.from(args.cursor ?? "", "base64").toString());
  if (Number.isNaN(start)) throw new SlackRefusal("invalid_cursor");
  const { page, next } = pageOf(items, start, Math.min(Number(args.limit) || LONGEST_PAGE, LONGEST_PAGE));
  return { page, response_metadata: { next_cursor: next === undefined ? "" : btoa(String(next)) } };
}

function wireChannel({ id, name, user, archived, members, ...channel }: Channel): object {
  if (user) return { id, user, is_im: true, is_archived: false };
  const is_member = members.includes(BOT.userId);
  return {
    id,
    name,
    is_channel: true,
    is_private: channel.private,
    is_archived: archived,
    is_member,
    num_members: members.length,
  };
}

function wireUser({ id, name, email, title = "" }: User): object {
  return {
    id,
    team_id: TEAM_ID,
    name: email?.split("@")[0] ?? name.toLowerCase(),
    real_name: name,
    deleted: false,
    is_bot: id === BOT.userId,
    is_email_confirmed: true,
    tz: "America/New_York",
    profile: { real_name: name, display_name: name, email, title },
  };
}

export const directoryMethods: Record<string, Method> = {
  "auth.test": async () => ({
    team: `${COMPANY_NAME} (demo)`,
    team_id: TEAM_ID,
    user: "heddle",
    user_id: BOT.userId,
    bot_id: BOT.botId,
  }),

  async "users.list"(company, args) {
    const { page, ...rest } = paged(await users(company).list(), args);
    return { members: page.map(wireUser), ...rest };
  },

  async "users.info"(company, args) {
    const user = await users(company).get(args.user ?? "");
    if (!user) throw new SlackRefusal("user_not_found");
    return { user: wireUser(user) };
  },

  async "users.lookupByEmail"(company, args) {
    const user = await userByEmail(company, args.email);
    if (!user) throw new SlackRefusal("users_not_found");
    return { user: wireUser(user) };
  },

  async "conversations.list"(company, args) {
    const types = (args.types ?? "public_channel").split(",");
    const listed = (await channels(company).list()).filter(
      (channel) =>
        types.includes(channel.user ? "im" : channel.private ? "private_channel" : "public_channel") &&
        !(channel.archived && args.exclude_archived === "true"),
    );
    const { page, ...rest } = paged(listed, args);
    return { channels: page.map(wireChannel), ...rest };
  },

  "conversations.info": async (company, args) => ({ channel: wireChannel(await channelById(company, args.channel)) }),

  "conversations.open": async (company, args) => ({
    channel: wireChannel(await directChannel(company, args.users ?? "")),
  }),

  async "conversations.create"(company, { name, is_private }) {
    if (!name) throw new SlackRefusal("invalid_name_required");
    if (name.length > 80) throw new SlackRefusal("invalid_name_maxlength");
    if (/[^\p{Ll}\p{Lo}\p{N}_-]/u.test(name)) throw new SlackRefusal("invalid_name_specials");
    if ((await channels(company).list()).some((channel) => channel.name === name)) throw new SlackRefusal("name_taken");
    const channel = {
      id: randomId("C", 10),
      name,
      private: is_private === "true",
      archived: false,
      members: [BOT.userId],
    };
    await channels(company).put(channel);
    await arrive(company, "slack", `Created #${name}`);
    return { channel: wireChannel(channel) };
  },

  async "conversations.join"(company, args) {
    const channel = await channelById(company, args.channel);
    if (channel.archived) throw new SlackRefusal("is_archived");
    if (channel.private) throw new SlackRefusal("method_not_supported_for_channel_type");
    const joined = { ...channel, members: [...new Set([...channel.members, BOT.userId])] };
    await channels(company).put(joined);
    return { channel: wireChannel(joined) };
  },

  async "conversations.invite"(company, args) {
    const channel = await channelById(company, args.channel);
    if (channel.archived) throw new SlackRefusal("is_archived");
    if (!channel.members.includes(BOT.userId)) throw new SlackRefusal("not_in_channel");
    const invited: User[] = [];
    for (const id of (args.users ?? "").split(",")) {
      const user = await users(company).get(id);
      if (!user) throw new SlackRefusal(id ? "user_not_found" : "no_user");
      if (id === BOT.userId) throw new SlackRefusal("cant_invite_self");
      if (channel.members.includes(id)) throw new SlackRefusal("already_in_channel");
      invited.push(user);
    }
    channel.members.push(...invited.map((user) => user.id));
    await channels(company).put(channel);
    await arrive(company, "slack", `Invited ${invited.map((user) => user.name).join(", ")} to #${channel.name}`);
    return { channel: wireChannel(channel) };
  },
};
