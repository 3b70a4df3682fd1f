import { isAtLeast, type Role, ROLES } from "@heddle/platform/access/scopes";
import { humanize } from "@/lib/format";
import type { SelectOption } from "@/ui/select";

export const ROLE_NOTES: Record<Role, string> = {
  viewer: "Sees workflows and runs, and decides approvals addressed to them.",
  editor: "Builds and tests drafts, but cannot publish them.",
  publisher: "Builds and publishes workflows, and starts, cancels and resumes runs.",
  admin: "Publishes, and manages connections, models and members.",
  owner: "Can do everything, including deleting the workspace.",
};

/** Nobody hands out more than they hold. */
export function roleOptions(own: Role): SelectOption<Role>[] {
  return ROLES.map((role) => ({ value: role, label: humanize(role), disabled: !isAtLeast(own, role) }));
}
