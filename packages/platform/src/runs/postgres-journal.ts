import { setTimeout as sleep } from "node:timers/promises";
import { FenceLost, type Journal, type Outcome, SECRETS_SCOPE, Secrets, type StoredEntry } from "@heddle/engine";
import type { Platform } from "../kernel/platform.ts";
import { seal, unseal } from "../secrets/seal.ts";
import { commit, type RunFlags } from "./commit.ts";
import { isRefusal, statement } from "./sql.ts";

/** Entries are ordered by attempt, then by their count within it. */
const ENTRIES_AN_ATTEMPT = 2 ** 28;
const PATIENCE_MS = 60_000;
const PAUSE_MS = 250;

export const ENTRY_COLUMNS = `scope, slot, node_id AS "nodeId", kind, step, effect, status, data,
  extract(epoch FROM started_at)::float8 * 1000 AS "startedAt", extract(epoch FROM ended_at)::float8 * 1000 AS "endedAt"`;

const loadScope = statement<StoredEntry>(
  "runs.load",
  `SELECT ${ENTRY_COLUMNS} FROM journal_entry WHERE run_id = $1 AND scope = $2`,
);

type RunRef = { id: string; tenantId: string };

async function loadEntries(platform: Platform, run: RunRef, scope: string): Promise<StoredEntry[]> {
  const entries = await loadScope(platform, run.id, scope);
  for (const entry of entries) {
    entry.startedAt = Math.round(entry.startedAt);
    if (scope === SECRETS_SCOPE) entry.data = unseal(platform, run.tenantId, entry.data);
  }
  return entries;
}

export async function loadSecrets(platform: Platform, run: RunRef): Promise<Secrets> {
  return Secrets.from(await loadEntries(platform, run, SECRETS_SCOPE));
}

/** One attempt's journal. It outlasts a restart of Postgres, so that a finished write's result is not lost with it. */
export class PostgresJournal implements Journal {
  /** The nudges that the attempt has acted on. */
  nudges: number;
  readonly #platform: Platform;
  readonly #run: RunRef & { fence: number };
  readonly #onCommit: (flags: RunFlags, wrote: boolean) => void;
  #position: number;
  #ending = false;

  constructor(
    platform: Platform,
    run: RunRef & { fence: number; nudges: number },
    onCommit: (flags: RunFlags, wrote: boolean) => void,
  ) {
    this.nudges = run.nudges;
    this.#platform = platform;
    this.#run = run;
    this.#onCommit = onCommit;
    this.#position = run.fence * ENTRIES_AN_ATTEMPT;
  }

  load(scope: string): Promise<StoredEntry[]> {
    return patiently(() => loadEntries(this.#platform, this.#run, scope));
  }

  async commit(entries: StoredEntry[], outcome?: Outcome): Promise<void> {
    const position = this.#position;
    this.#position += entries.length;
    for (const entry of entries) {
      if (entry.scope === SECRETS_SCOPE) entry.data = seal(this.#platform, this.#run.tenantId, entry.data);
    }
    await patiently(() => this.#send(position, entries, outcome));
  }

  /** Keeps the lease, and looks for nudges. */
  heartbeat(): Promise<void> {
    return this.#send(0, [], undefined);
  }

  async #send(position: number, entries: StoredEntry[], outcome: Outcome | undefined): Promise<void> {
    const { id: runId, fence } = this.#run;
    // A lease renewed after the outcome would keep the next attempt waiting.
    this.#ending ||= outcome !== undefined;
    const renew = entries.length === 0 && !this.#ending;
    const flags = await commit(this.#platform, {
      runId,
      fence,
      position,
      entries,
      outcome,
      renew,
      nudges: this.nudges,
    });
    if (!flags) throw new FenceLost();
    this.#onCommit(flags, entries.length > 0 && !outcome);
  }
}

/** Repeats a statement that is safe to repeat for as long as Postgres is away. */
async function patiently<Result>(work: () => Promise<Result>): Promise<Result> {
  const giveUpAt = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await work();
    } catch (error) {
      if (error instanceof FenceLost || isRefusal(error) || Date.now() > giveUpAt) throw error;
      await sleep(PAUSE_MS);
    }
  }
}
