import type { Catalog, Diagnostic, Workflow } from "@heddle/language";
import type { Principal } from "../access/principal.ts";
import { isAtLeast } from "../access/scopes.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { connectionUses } from "./uses.ts";

/** Admins may use every connection, since they decide who else may. */
async function closedTo(
  platform: Platform,
  { tenantId, userId, role }: Principal,
): Promise<{ app: string; name: string }[]> {
  if (isAtLeast(role, "admin")) return [];
  const where = { restricted: true, NOT: { usableBy: { has: userId } } };
  return platform.db.tenant(tenantId, (tx) => tx.connection.findMany({ where, select: { app: true, name: true } }));
}

function refusal(connection: string): string {
  return `You may not use the connection "${connection}". Ask an admin to add you to it.`;
}

/** One error for each step that would use a connection that is closed to this member. */
export async function checkConnectionUse(
  platform: Platform,
  principal: Principal,
  workflow: Workflow,
  catalog: Catalog,
): Promise<Diagnostic[]> {
  const closed = await closedTo(platform, principal);
  if (closed.length === 0) return [];
  return connectionUses(workflow, catalog)
    .filter((use) => closed.some(({ app, name }) => app === use.app && name === use.connection))
    .map(({ nodeId, step, connection }) => ({
      code: "missing-connection",
      severity: "error",
      message: refusal(connection),
      nodeId,
      step,
    }));
}

export async function requireConnectionUse(
  platform: Platform,
  principal: Principal,
  app: string,
  connection: string | undefined,
): Promise<void> {
  const closed = (await closedTo(platform, principal)).find((each) => each.app === app && each.name === connection);
  if (closed) throw new OperationError("forbidden", refusal(closed.name));
}
