import type { Journal, StoredEntry } from "./journal.ts";

export class MemoryJournal implements Journal {
  /** In the order in which they were first recorded. */
  readonly entries: StoredEntry[] = [];
  /** Where in that list each scope's slots are. */
  readonly #scopes = new Map<string, Map<string, number>>();
  readonly #onEntry: ((entry: StoredEntry) => void) | undefined;

  constructor(onEntry?: (entry: StoredEntry) => void) {
    this.#onEntry = onEntry;
  }

  async load(scope: string): Promise<StoredEntry[]> {
    return Array.from(this.#scopes.get(scope)?.values() ?? [], (position) => this.entries[position]!);
  }

  async commit(entries: StoredEntry[]): Promise<void> {
    for (const entry of entries) {
      let scope = this.#scopes.get(entry.scope);
      if (!scope) this.#scopes.set(entry.scope, (scope = new Map()));
      const position = scope.get(entry.slot) ?? this.entries.length;
      scope.set(entry.slot, position);
      this.entries[position] = entry;
      this.#onEntry?.(entry);
    }
  }
}
