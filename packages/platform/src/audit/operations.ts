import { type JsonObject, parseJson } from "@heddle/language/values/json";
import { z } from "zod";
import { defineOperation } from "../operations/define.ts";
import { id, isoTime, jsonObject } from "../operations/shapes.ts";

const list = defineOperation({
  name: "audit.list",
  description: "Who changed what, newest first.",
  scope: "audit:read",
  method: "GET",
  path: "/audit",
  input: z.object({
    action: id.optional().describe("An operation's name, or the start of one: `workflows.`."),
    actorId: id.optional(),
    cursor: z
      .string()
      .regex(/^\d{1,18}$/, "expected the nextCursor of an earlier page")
      .optional(),
    limit: z.int().min(1).max(200).default(50),
  }),
  output: z.object({
    entries: z.array(
      z.object({
        id: z.string(),
        at: isoTime,
        action: z.string(),
        actorId: z.string(),
        actorName: z.string(),
        via: z.string(),
        target: z.string().nullable(),
        details: jsonObject,
      }),
    ),
    nextCursor: z.string().nullable(),
  }),
  async handler({ platform, tenantId }, { action, actorId, cursor, limit }) {
    const where = { actorId, action: { startsWith: action }, id: { lt: cursor ? BigInt(cursor) : undefined } };
    const rows = await platform.db.tenant(tenantId, (tx) =>
      tx.auditEntry.findMany({ where, orderBy: { id: "desc" }, take: limit + 1 }),
    );
    const entries = rows.slice(0, limit).map((row) => ({
      ...row,
      id: String(row.id),
      at: row.createdAt.toISOString(),
      details: parseJson(row.details) as JsonObject,
    }));
    return { entries, nextCursor: rows.length > limit ? entries.at(-1)!.id : null };
  },
});

export const auditOperations = [list];
