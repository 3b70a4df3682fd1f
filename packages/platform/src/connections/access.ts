import type { Catalog, Diagnostic, Workflow } from "@heddle/language";
import type { Principal } from "../access/principal.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { connectionUses } from "./uses.ts";

export type NamedConnection = { app: string; name: string };

/** Admins may use every connection, since they decide who else may. Someone who has left may use no restricted one. */
export function closedTo(
  platform: Platform,
  { tenantId, userId }: Pick<Principal, "tenantId" | "userId">,
): Promise<NamedConnection[]> {
  return platform.db.tenant(
    tenantId,
    (tx) => tx.$queryRaw`
      SELECT app, name FROM connection WHERE restricted AND NOT EXISTS (
        SELECT FROM member WHERE user_id = ${userId} AND (role IN ('admin', 'owner') OR user_id = ANY (usable_by)))`,
  );
}

export function isAmong(connections: NamedConnection[], app: string, name: string | null | undefined): boolean {
  return connections.some((each) => each.app === app && each.name === name);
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
    .filter((use) => isAmong(closed, use.app, use.connection))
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
  if (isAmong(await closedTo(platform, principal), app, connection))
    throw new OperationError("forbidden", refusal(connection!));
}
