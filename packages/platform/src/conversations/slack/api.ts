import type { SlackClient } from "@heddle/connectors/slack/client";
import { LRUCache } from "lru-cache";
import { type Principal, principalFor } from "../../access/principal.ts";
import { withClient } from "../../connections/index.ts";
import { perPlatform, type Platform } from "../../kernel/platform.ts";
import { listMembers } from "../../members/members.ts";

export type SlackConnection = { tenantId: string; connectionId: string };

export type SlackApi = Parameters<Parameters<SlackClient["call"]>[1]>[0];

type Profile = { email: string | undefined; timeZone: string };

const CALL_TIMEOUT_MS = 15_000;

const profiles = perPlatform(() => new LRUCache<string, Profile>({ max: 5000, ttl: 60_000 }));

export function callSlack<Result>(
  platform: Platform,
  { tenantId, connectionId }: SlackConnection,
  request: (api: SlackApi) => Promise<Result>,
): Promise<Result> {
  return withClient(platform, tenantId, { connectionId }, (client) =>
    (client as SlackClient).call(AbortSignal.timeout(CALL_TIMEOUT_MS), request),
  );
}

async function profileOf(platform: Platform, connection: SlackConnection, slackUser: string): Promise<Profile> {
  const key = `${connection.connectionId} ${slackUser}`;
  const known = profiles(platform).get(key);
  if (known) return known;
  const [{ user }, { team_id: team, enterprise_id: enterprise }] = await Promise.all([
    callSlack(platform, connection, (api) => api.users.info({ user: slackUser })),
    callSlack(platform, connection, (api) => api.auth.test()),
  ]);
  // Another company's Slack, seen through a shared channel, can put any address on a profile.
  const isOurs =
    user?.team_id === team || (enterprise !== undefined && user?.enterprise_user?.enterprise_id === enterprise);
  const isTrusted = isOurs && !user?.deleted && !user?.is_bot && user?.is_email_confirmed !== false;
  const profile = { email: isTrusted ? user?.profile?.email?.toLowerCase() : undefined, timeZone: user?.tz ?? "UTC" };
  profiles(platform).set(key, profile);
  return profile;
}

/** The member whose email address is on this Slack user's profile, with the rights that they have now. */
export async function linkedMember(
  platform: Platform,
  connection: SlackConnection,
  slackUser: string,
): Promise<{ principal: Principal; timeZone: string } | null> {
  const { email, timeZone } = await profileOf(platform, connection, slackUser);
  const member = (await listMembers(platform, connection.tenantId)).find((each) => each.email.toLowerCase() === email);
  const principal = member && (await principalFor(platform, connection.tenantId, member.userId, { via: "slack" }));
  return principal ? { principal, timeZone } : null;
}
