import { isMainThread } from "node:worker_threads";
import { isJsonObject } from "@heddle/language/values/json";
import type { Platform } from "../../kernel/platform.ts";

// Each is a few tenths of a second of the costliest input.
const MOST_CHARACTERS = 128 * 1024;
const MOST_WORK = 2_000_000;
const EDITS_IN_A_PASS = 10;

/** Ends work that has outgrown the main thread, so that it can be done again on the side thread. */
export class TooHeavy extends Error {}

/** An `onWork` for one request's rehearsals, whose cost cannot be told from their size. */
export function workAllowance(): (amount: number) => void {
  let left = isMainThread ? MOST_WORK : Infinity;
  return (amount) => {
    if ((left -= amount) < 0) throw new TooHeavy();
  };
}

async function storedLength(platform: Platform, tenantId: string, id: string): Promise<number> {
  const { rows } = await platform.db.systemPool.query<{ length: number }>({
    name: "workflow-length",
    text: `SELECT greatest(octet_length(draft), (SELECT max(octet_length(tree)) FROM workflow_version WHERE workflow_id = id)) AS length
           FROM workflow WHERE id = $1 AND tenant_id = $2`,
    values: [id, tenantId],
  });
  return rows[0]?.length ?? 0;
}

/** Whether a request, with the saved workflow that it names, is too much for the main thread. Its input is unchecked. */
export async function isLarge(platform: Platform, tenantId: string, given: unknown, length: number): Promise<boolean> {
  const { id, edits } = isJsonObject(given) ? given : {};
  const stored = typeof id === "string" && /^\w{1,200}$/.test(id) ? await storedLength(platform, tenantId, id) : 0;
  const passes = Array.isArray(edits) ? Math.ceil(edits.length / EDITS_IN_A_PASS) : 1;
  return (length + stored) * passes > MOST_CHARACTERS;
}
