import type { LookupOption } from "@heddle/language";
import type { UsersInfoResponse } from "@slack/web-api";
import { z } from "zod";
import { collectPages, defineLookup, StepError } from "../kit/index.ts";
import { nullOn, type SlackClient } from "./client.ts";

export const userInput = z.string().min(1).meta({
  title: "Person",
  description: "A Slack user, or their email address.",
  "x-ref": "slack.user",
  "x-role": "recipient",
});

export const userOutput = z.object({
  id: z.string().meta({ title: "User id" }),
  name: z.string().meta({ title: "Full name" }),
  email: z.string().nullable().meta({ title: "Email" }),
  title: z.string().meta({ title: "Job title" }),
  timeZone: z.string().nullable().meta({ title: "Time zone" }),
});

export type User = z.output<typeof userOutput>;
type Member = Pick<NonNullable<UsersInfoResponse["user"]>, "id" | "name" | "real_name" | "deleted" | "tz"> & {
  profile?: { email?: string; title?: string; real_name?: string };
};

function toUser({ id = "", name = "", real_name, profile, tz }: Member): User {
  return {
    id,
    name: real_name || profile?.real_name || name,
    email: profile?.email ?? null,
    title: profile?.title ?? "",
    timeZone: tz ?? null,
  };
}

/** By id or email address. A deactivated person counts as not found. */
export async function readUser(slack: SlackClient, reference: string, signal: AbortSignal): Promise<User | null> {
  const reply = await slack
    .call<{ user?: Member }>(signal, (api) =>
      reference.includes("@")
        ? api.users.lookupByEmail({ email: reference.trim() })
        : api.users.info({ user: reference }),
    )
    .catch(nullOn("users_not_found", "user_not_found"));
  return reply?.user && !reply.user.deleted ? toUser(reply.user) : null;
}

export async function userId(slack: SlackClient, reference: string, signal: AbortSignal): Promise<string> {
  if (/^[UW][A-Z\d]{6,}$/.test(reference)) return reference;
  const user = await readUser(slack, reference, signal);
  if (user) return user.id;
  throw new StepError("refused", `Nobody in Slack has the address or id "${reference}". They may not have joined yet.`);
}

function toOption({ id, name, email }: User): LookupOption {
  return { id, name, detail: email ?? undefined };
}

const LIST_LIFETIME_MS = 60_000;
const lists = new WeakMap<SlackClient, { at: number; users: User[] }>();

/** A picker searches at each key stroke, and Slack allows few listings a minute. */
async function listUsers(slack: SlackClient, signal: AbortSignal): Promise<User[]> {
  const recent = lists.get(slack);
  if (recent && Date.now() - recent.at < LIST_LIFETIME_MS) return recent.users;
  const users = await collectPages({ service: "Slack" }, async (cursor) => {
    const page = await slack.call(signal, (api) => api.users.list({ limit: 500, cursor }));
    const people = (page.members ?? []).filter(
      (member) => !member.deleted && !member.is_bot && member.id !== "USLACKBOT",
    );
    return { items: people.map(toUser), next: page.response_metadata?.next_cursor };
  });
  lists.set(slack, { at: Date.now(), users });
  return users;
}

export const userLookup = defineLookup<SlackClient>({
  name: "user",
  title: "Slack user",
  async search(slack, query, signal) {
    const exact = /\S@\S+\.\S/.test(query) ? await readUser(slack, query, signal) : null;
    if (exact) return [toOption(exact)];
    const words = query.toLowerCase().replace(/^@/, "").trim().split(/\s+/);
    return (await listUsers(slack, signal))
      .filter(({ name, email }) => words.some((word) => `${name} ${email ?? ""}`.toLowerCase().includes(word)))
      .map(toOption);
  },
  async byId(slack, id, signal) {
    const user = await readUser(slack, id, signal);
    return user && toOption(user);
  },
});
