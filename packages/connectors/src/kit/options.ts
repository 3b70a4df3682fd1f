import type { LookupOption } from "@heddle/language";
import type { LookupDefinition } from "./contracts.ts";
import { StepError } from "./step-error.ts";

/** The one option with this id or exactly this name, for a reference that a run worked out. It never guesses. */
export function pickOne<Option extends LookupOption>(kind: string, options: Option[], reference: string): Option {
  const name = reference.trim().toLowerCase();
  const byId = options.find((option) => option.id === reference);
  const [match, another] = byId ? [byId] : options.filter((option) => option.name.toLowerCase() === name);
  if (match && !another) return match;
  const choices = options
    .slice(0, 10)
    .map((option) => option.name)
    .join(", ");
  throw new StepError(
    "refused",
    match
      ? `More than one ${kind} is called "${reference}". Pick one from the list.`
      : `There is no ${kind} "${reference}".${choices && ` There are: ${choices}.`}`,
  );
}

/** A lookup over a list that is short enough to read whole. */
export function listLookup<Client>(
  name: string,
  title: string,
  list: (client: Client, signal: AbortSignal) => Promise<LookupOption[]>,
): LookupDefinition<Client> {
  return {
    name,
    title,
    search: (client, _query, signal) => list(client, signal),
    byId: async (client, id, signal) => (await list(client, signal)).find((option) => option.id === id) ?? null,
  };
}
