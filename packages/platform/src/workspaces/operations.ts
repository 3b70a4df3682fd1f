import { z } from "zod";
import { ROLES, SCOPES } from "../access/scopes.ts";
import { announceAccessChange } from "../events/topics.ts";
import { removeTenantFiles } from "../files/files.ts";
import { defineOperation } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { done, isoTime, label } from "../operations/shapes.ts";

const get = defineOperation({
  name: "workspace.get",
  description: "The workspace, and who you are in it.",
  scope: "workspace:read",
  method: "GET",
  path: "/workspace",
  input: z.object({}),
  output: z.object({
    id: z.string(),
    name: z.string(),
    createdAt: isoTime,
    you: z.object({
      userId: z.string(),
      name: z.string(),
      email: z.string(),
      role: z.enum(ROLES),
      scopes: z.array(z.enum(SCOPES)),
    }),
  }),
  async handler({ platform, principal, tenantId }) {
    const row = await platform.db.tenant(tenantId, (tx) => tx.workspace.findFirstOrThrow());
    return { ...row, createdAt: row.createdAt.toISOString(), you: principal };
  },
});

const rename = defineOperation({
  name: "workspace.rename",
  description: "Rename the workspace.",
  scope: "workspace:write",
  method: "PATCH",
  path: "/workspace",
  input: z.object({ name: label }),
  output: done,
  audit: ({ name }) => ({ name }),
  async handler({ platform, tenantId }, { name }) {
    await platform.db.tenant(tenantId, (tx) => tx.workspace.update({ where: { id: tenantId }, data: { name } }));
    return { ok: true as const };
  },
});

const remove = defineOperation({
  name: "workspace.delete",
  description: "Delete the workspace for good, with its workflows, runs, credentials and files.",
  scope: "workspace:delete",
  method: "POST",
  path: "/workspace/delete",
  input: z.object({ name: label.describe("The workspace's name, to confirm.") }),
  output: done,
  async handler({ platform, principal, tenantId }, { name }) {
    const workspace = await platform.db.tenant(tenantId, (tx) => tx.workspace.findFirstOrThrow());
    if (workspace.name !== name) {
      throw new OperationError("invalid_input", "That is not this workspace's name. Type it exactly, to confirm.");
    }
    await removeTenantFiles(platform, tenantId);
    // Every table cascades from the workspace. People stay, unless they never had a way to sign in.
    await platform.db.systemPool.query(
      `WITH members AS (SELECT user_id FROM member WHERE tenant_id = $1), gone AS (DELETE FROM workspace WHERE id = $1)
       DELETE FROM person WHERE id IN (TABLE members) AND NOT EXISTS (SELECT FROM login_account WHERE user_id = person.id)`,
      [tenantId],
    );
    platform.log.info({ tenantId, userId: principal.userId }, "A workspace was deleted");
    announceAccessChange(platform, tenantId);
    return { ok: true as const };
  },
});

export const workspaceOperations = [get, rename, remove];
