import { z } from "zod";
import { ROLES, SCOPES } from "../access/scopes.ts";
import { defineOperation } from "../operations/define.ts";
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

export const workspaceOperations = [get, rename];
