/** From the least to the most trusted. Each role holds every scope of those before it. */
export const ROLES = ["viewer", "editor", "publisher", "admin", "owner"] as const;
export type Role = (typeof ROLES)[number];

export const SCOPE_DETAILS = {
  "workspace:read": { role: "viewer", description: "See the workspace, its members, settings and alerts" },
  "workflows:read": { role: "viewer", description: "Read, check and rehearse workflows" },
  "catalog:read": { role: "viewer", description: "Search steps, triggers and templates, and look up names" },
  "connections:read": { role: "viewer", description: "See which systems are connected" },
  "runs:read": { role: "viewer", description: "Read runs, their data and approvals" },
  "conversations:read": { role: "viewer", description: "Read conversations with the builder" },
  "desk:read": { role: "viewer", description: "Read the help desk and the demo company" },
  "approvals:decide": { role: "viewer", description: "Decide approvals that are addressed to you" },
  "keys:write": { role: "viewer", description: "Make and revoke your own API keys" },
  "workflows:write": { role: "editor", description: "Create and edit drafts, and test them with real reads" },
  "conversations:write": { role: "editor", description: "Talk to the builder" },
  "desk:write": { role: "editor", description: "Change help desk tickets and the demo company's records" },
  "workflows:publish": { role: "publisher", description: "Publish, pause, archive and delete workflows" },
  "runs:write": { role: "publisher", description: "Start, cancel and retry runs" },
  "connections:write": { role: "admin", description: "Connect and disconnect systems" },
  "workspace:write": { role: "admin", description: "Change settings, models, alerts and the demo company" },
  "members:write": { role: "admin", description: "Invite and remove members, and change their roles" },
  "audit:read": { role: "admin", description: "Read the audit log" },
  "workspace:export": { role: "admin", description: "Export the whole workspace" },
  "workspace:delete": { role: "owner", description: "Delete the whole workspace" },
} as const satisfies Record<string, { role: Role; description: string }>;

export type Scope = keyof typeof SCOPE_DETAILS;
export const SCOPES = Object.keys(SCOPE_DETAILS) as Scope[];

/** All that an assistant can do, even with an admin's key. Members, keys, credentials and approvals stay with people. */
export const ASSISTANT_SCOPES: Scope[] = [
  "workspace:read",
  "catalog:read",
  "connections:read",
  "workflows:read",
  "workflows:write",
  "workflows:publish",
  "runs:read",
  "runs:write",
  "desk:read",
];

export function isAtLeast(role: Role, least: Role): boolean {
  return ROLES.indexOf(role) >= ROLES.indexOf(least);
}

/** What a role may do, narrowed to what a key or token was granted. */
export function scopesOf(role: Role, granted: readonly string[] = SCOPES): Scope[] {
  return SCOPES.filter((scope) => isAtLeast(role, SCOPE_DETAILS[scope].role) && granted.includes(scope));
}
