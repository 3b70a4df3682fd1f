import { randomUUID } from "node:crypto";
import type { Companies, Company, Store, Stored } from "./store.ts";

function memoryStore(): Store {
  const kinds = new Map<string, Map<string, string>>();
  const read = (text: string): Stored => JSON.parse(text) as Stored;
  return {
    async get(kind, id) {
      const text = kinds.get(kind)?.get(id);
      return text === undefined ? undefined : read(text);
    },
    async list(kind, last) {
      return [...(kinds.get(kind)?.values() ?? [])].slice(last ? -last : 0).map(read);
    },
    async put(kind, records) {
      const texts = kinds.get(kind) ?? new Map<string, string>();
      kinds.set(kind, texts);
      for (const record of records) texts.set(record.id, JSON.stringify(record));
    },
  };
}

/** One company that needs no database, for tests and evals. */
export function memoryCompany(): { company: Company; companies: Companies } {
  const company: Company = { id: randomUUID(), secret: randomUUID(), store: memoryStore() };
  let turn: Promise<unknown> = Promise.resolve();
  const companies: Companies = {
    async open(id, work) {
      if (id !== company.id) return undefined;
      const result = turn.then(() => work(company));
      turn = result.catch(() => undefined);
      return result;
    },
  };
  return { company, companies };
}
