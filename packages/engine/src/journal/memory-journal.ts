import type { Journal, StoredEntry } from "./journal.ts";

export class MemoryJournal implements Journal {
  readonly #scopes = new Map<string, Map<string, StoredEntry>>();
  readonly #inOrder = new Map<string, StoredEntry>();
  readonly #onEntry: ((entry: StoredEntry) => void) | undefined;

  constructor(onEntry?: (entry: StoredEntry) => void) {
    this.#onEntry = onEntry;
  }

  /** In the order in which they were first recorded. */
  get entries(): StoredEntry[] {
    return [...this.#inOrder.values()];
  }

  async load(scope: string): Promise<StoredEntry[]> {
    return [...(this.#scopes.get(scope)?.values() ?? [])];
  }

  async commit(entries: StoredEntry[]): Promise<void> {
    for (const entry of entries) {
      let scope = this.#scopes.get(entry.scope);
      if (!scope) this.#scopes.set(entry.scope, (scope = new Map()));
      scope.set(entry.slot, entry);
      this.#inOrder.set(entry.scope + entry.slot, entry);
      this.#onEntry?.(entry);
    }
  }
}
