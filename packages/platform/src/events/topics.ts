import { z } from "zod";
import { type Principal, requireScope } from "../access/principal.ts";
import type { Scope } from "../access/scopes.ts";
import type { Platform } from "../kernel/platform.ts";
import { callOperation } from "../operations/call.ts";
import { OperationError } from "../operations/error.ts";

/** Who may listen, by the part of a topic before its colon. */
const TOPIC_SCOPES = new Map<string, Scope>([
  ["workflows", "workflows:read"],
  ["workflow", "workflows:read"],
  ["runs", "runs:read"],
  ["run", "runs:read"],
  ["inbox", "runs:read"],
  ["conversation", "conversations:read"],
  ["catalog", "catalog:read"],
  ["demo", "desk:read"],
  ["desk", "desk:read"],
]);

export const topicList = z
  .array(z.string().regex(/^[a-z]{1,20}(:[\w-]{1,50})?$/, "expected a topic such as runs or run:ID"))
  .min(1)
  .max(30);

/** Topics belong to the caller's workspace, so another tenant's id is simply never heard from. */
export async function authorizeTopics(platform: Platform, principal: Principal, topics: string[]): Promise<void> {
  for (const topic of topics) {
    const [kind = "", id = ""] = topic.split(":");
    const scope = TOPIC_SCOPES.get(kind);
    if (!scope) {
      throw new OperationError(
        "invalid_input",
        `There is no topic ${kind}. Use one of: ${[...TOPIC_SCOPES.keys()].join(", ")}.`,
      );
    }
    requireScope(principal, scope);
    // A conversation is not open to every member, and its own operation knows to whom it is.
    if (kind === "conversation") await callOperation(platform, principal, "conversations.get", { id });
  }
}

/** Makes open streams check again that their listeners may hear them. */
export function announceAccessChange(platform: Platform, tenantId: string): void {
  platform.events.publish(tenantId, { topic: "access", type: "changed" });
}
