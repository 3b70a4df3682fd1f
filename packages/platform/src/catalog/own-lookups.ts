import type { LookupOption } from "@heddle/language";
import { z } from "zod";
import type { Platform } from "../kernel/platform.ts";
import { listMembers } from "../members/members.ts";

/** An approver's id is a member's user id, an email address, or this and a team's name. */
export const TEAM_PREFIX = "team:";

async function approvers(platform: Platform, tenantId: string, wanted: string): Promise<LookupOption[]> {
  const members = await listMembers(platform, tenantId);
  const teams = [...new Set(members.flatMap((member) => member.teams))];
  const address = wanted.trim().toLowerCase();
  const isOutsider =
    z.email().safeParse(address).success && !members.some(({ email }) => email.toLowerCase() === address);
  return [
    ...(isOutsider ? [{ id: address, name: address, detail: "Decides by email" }] : []),
    ...teams.map((team) => ({ id: TEAM_PREFIX + team, name: team, detail: "Team" })),
    ...members.map((member) => ({ id: member.userId, name: member.name, detail: member.email })),
  ];
}

function callableWorkflows(platform: Platform, tenantId: string): Promise<LookupOption[]> {
  const where = { publishedVersion: { not: null }, status: { not: "archived" } };
  return platform.db.tenant(tenantId, (tx) =>
    tx.workflow.findMany({ where, select: { id: true, name: true }, orderBy: { name: "asc" } }),
  );
}

/** Lookups over Heddle's own data. Each lists everything. */
export const OWN_LOOKUPS = new Map([
  ["approval.approver", approvers],
  ["workflows.workflow", callableWorkflows],
]);
