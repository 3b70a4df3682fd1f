import type { Workflow } from "@heddle/language";
import { parseJson, stringifyJson } from "@heddle/language/values/json";

/** Code that cannot be read yet, and the tree that it began as. The server cannot hold it, so the browser's tab does. */
export type UnreadCode = { text: string; base: Workflow };

const keyOf = (workflowId: string): string => `unread-code:${workflowId}`;

export function recallUnreadCode(workflowId: string): UnreadCode | undefined {
  try {
    const kept = sessionStorage.getItem(keyOf(workflowId));
    return kept ? (parseJson(kept) as UnreadCode) : undefined;
  } catch {
    return undefined;
  }
}

export function keepUnreadCode(workflowId: string, code: UnreadCode | undefined): void {
  try {
    sessionStorage.removeItem(keyOf(workflowId));
    if (code) sessionStorage.setItem(keyOf(workflowId), stringifyJson(code));
  } catch {
    // Storage that is full or switched off must not stop the typing.
  }
}
