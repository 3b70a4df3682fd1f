import { parseJson, stringifyJson } from "@heddle/language/values/json";
import type { Clock } from "../run/clock.ts";
import { type Journal, type Outcome, SECRETS_SCOPE, type StoredEntry } from "./journal.ts";
import { Secrets } from "./secrets.ts";

export type Entry<Data = unknown> = Omit<StoredEntry, "data"> & { data: Data };

/** Nothing waits on these entries; they are committed this soon so that people can watch the run. */
const LAZY_COMMIT_MS = 150;

/**
 * Gathers an attempt's entries and commits them in order, one batch at a time. So whatever is durable
 * includes everything recorded before it, and most steps share a commit with their neighbours.
 */
export class Recorder {
  #secrets = new Secrets();
  readonly #journal: Journal;
  readonly #clock: Clock;
  readonly #onFault: (error: unknown) => void;
  #buffer = new Map<string, Entry>();
  #last: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;
  #cancelTimer: (() => void) | undefined;
  #outcome: Outcome | undefined;

  constructor(journal: Journal, clock: Clock, onFault: (error: unknown) => void) {
    this.#journal = journal;
    this.#clock = clock;
    this.#onFault = onFault;
  }

  get buffered(): number {
    return this.#buffer.size;
  }

  async loadSecrets(): Promise<void> {
    this.#secrets = Secrets.from(await this.#journal.load(SECRETS_SCOPE));
  }

  async load(scope: string): Promise<Map<string, Entry>> {
    const entries = await this.#journal.load(scope);
    return new Map(
      entries.map((entry) => [entry.slot, { ...entry, data: parseJson(this.#secrets.reveal(entry.data)) }]),
    );
  }

  /** `data` may be a function, which is called at commit: a busy loop then describes itself once a batch. */
  put(entry: Entry): void {
    this.#buffer.set(entry.scope + entry.slot, entry);
    if (!this.#next) this.#cancelTimer ??= this.#clock.timer(LAZY_COMMIT_MS, () => void this.flush());
  }

  note(scope: string, slot: string, data: unknown): void {
    const now = this.#clock.now();
    const status = "succeeded";
    this.put({ scope, slot, nodeId: "", kind: "note", step: null, status, startedAt: now, endedAt: now, data });
  }

  readonly keepSecret = (secret: string): void => {
    const token = this.#secrets.add(secret);
    if (token) this.note(SECRETS_SCOPE, token, secret);
  };

  /** Resolves once everything recorded so far is durable. After one commit fails, every later one does. */
  flush(): Promise<void> {
    this.#cancelTimer?.();
    this.#cancelTimer = undefined;
    if (this.#next) return this.#next;
    if (this.#buffer.size === 0 && !this.#outcome) return this.#last;
    this.#last = this.#next = this.#commitAfter(this.#last);
    this.#last.catch(this.#onFault);
    return this.#last;
  }

  finish(outcome: Outcome): Promise<void> {
    this.#outcome = { ...outcome };
    if ("output" in this.#outcome) this.#outcome.output = this.#secrets.hide(this.#outcome.output);
    if ("error" in this.#outcome) this.#outcome.error = this.#secrets.hide(this.#outcome.error);
    return this.flush();
  }

  async #commitAfter(previous: Promise<void>): Promise<void> {
    await previous;
    await this.#clock.turn();
    const entries = Array.from(this.#buffer.values(), (entry) => {
      const data: unknown = typeof entry.data === "function" ? entry.data() : entry.data;
      return { ...entry, data: stringifyJson(entry.scope === SECRETS_SCOPE ? data : this.#secrets.hide(data)) };
    });
    this.#buffer = new Map();
    this.#next = undefined;
    await this.#journal.commit(entries, this.#outcome);
  }
}
