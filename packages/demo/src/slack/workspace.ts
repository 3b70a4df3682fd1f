import { CUSTOMERS } from "../customers.ts";
import { PEOPLE, serial, type Department } from "../people.ts";
import { collection, type Collection, type Company } from "../store.ts";
import { randomId } from "../system.ts";

export const TEAM_ID = "T0LARKSPUR";
export const APP_ID = "A0HEDDLE01";
export const BOT = { userId: "U0HEDDLE01", botId: "B0HEDDLE01", name: "Heddle" };

export type User = { id: string; name: string; email?: string; title?: string };
/** A direct message has `user` instead of a name. */
export type Channel = {
  id: string;
  name?: string;
  user?: string;
  private: boolean;
  archived: boolean;
  members: string[];
};

type Button = { type: string; action_id?: string; value?: string; style?: string; url?: string; text?: Text };
type Text = { text?: string };
export type Block = { type: string; block_id?: string; text?: Text | string; elements?: (Button & Text)[] };

/** Its id is its `ts`. */
export type Message = {
  id: string;
  user: string;
  text: string;
  threadTs?: string;
  blocks?: Block[];
  metadata?: unknown;
};

/** Becomes Slack's `{ ok: false, error }`. */
export class SlackRefusal extends Error {}

export const users = (company: Company): Collection<User> => collection(company, "slack.user");
export const channels = (company: Company): Collection<Channel> => collection(company, "slack.channel");
export const messages = (company: Company, channelId: string): Collection<Message> =>
  collection(company, `slack.message.${channelId}`);
export const activity = (company: Company): Collection<{ id: string; count: number; latest: string }> =>
  collection(company, "slack.activity");

export async function channelById(company: Company, id = ""): Promise<Channel> {
  const channel = await channels(company).get(id);
  if (!channel) throw new SlackRefusal("channel_not_found");
  return channel;
}

export async function directChannel(company: Company, userId: string): Promise<Channel> {
  if (!(await users(company).get(userId))) throw new SlackRefusal("user_not_found");
  const channel = {
    id: `D${userId.slice(1)}`,
    user: userId,
    private: true,
    archived: false,
    members: [BOT.userId, userId],
  };
  await channels(company).put(channel);
  return channel;
}

export async function userByEmail(company: Company, email = ""): Promise<User | undefined> {
  return (await users(company).list()).find((user) => user.email?.toLowerCase() === email.toLowerCase());
}

/** Finds the person, or gives them an account. */
export async function enrol(company: Company, person: { name: string; email: string }): Promise<User> {
  const user = (await userByEmail(company, person.email)) ?? {
    id: randomId("U", 10),
    name: person.name,
    email: person.email,
  };
  await users(company).put(user);
  return user;
}

export async function addMessage(company: Company, channel: Channel, draft: Omit<Message, "id">): Promise<Message> {
  const before = await activity(company).get(channel.id);
  const micros = Math.max(Date.now() * 1000, Number(before?.latest.replace(".", "") ?? 0) + 1);
  const message = { ...draft, id: String(micros).replace(/\d{6}$/, ".$&") };
  await messages(company, channel.id).put(message);
  await activity(company).put({ id: channel.id, count: (before?.count ?? 0) + 1, latest: message.id });
  return message;
}

const CHANNELS: [string, Department | "everyone"][] = [
  ["general", "everyone"],
  ["announcements", "everyone"],
  ["sales", "Sales"],
  ["wins", "Sales"],
  ["deal-desk", "Sales"],
  ["engineering", "Engineering"],
  ["incidents", "Engineering"],
  ["marketing", "Marketing"],
  ["news", "Marketing"],
  ["finance", "Finance"],
  ["it", "IT"],
  ["network-support", "IT"],
  ["network-infrastructure", "IT"],
  ["support", "Support"],
  ...CUSTOMERS.slice(0, 8).map(({ slug }): [string, Department] => [`acct-${slug}`, "Sales"]),
];

export async function seedSlack(company: Company): Promise<void> {
  const staff = PEOPLE.map((person) => ({ person, id: serial("U0", person.number, 8) }));
  await users(company).put(
    { id: BOT.userId, name: BOT.name },
    ...staff.map(({ id, person }) => ({ id, name: person.name, email: person.email, title: person.title })),
  );
  await channels(company).put(
    ...CHANNELS.map(([name, who], index) => {
      const members = staff.filter(({ person }) => who === "everyone" || person.department === who);
      const id = serial("C0", index + 1, 8);
      return {
        id,
        name,
        private: false,
        archived: false,
        members: [BOT.userId, ...members.map((member) => member.id)],
      };
    }),
  );
}
