import { findConnector, type LookupDefinition } from "@heddle/connectors";
import type { LookupOption } from "@heddle/language";
import { nearMatches } from "@heddle/language/check/suggest";
import { withClient } from "../connections/clients.ts";
import { asOperationError } from "../connections/errors.ts";
import type { Platform } from "../kernel/platform.ts";
import { OperationError } from "../operations/error.ts";
import { coreWords, matchName, type NameMatch, optionsContaining } from "./match-name.ts";
import { OWN_LOOKUPS } from "./own-lookups.ts";

const LOOKUP_TIMEOUT_MS = 20_000;

export type Lookup = {
  title: string;
  search(query: string): Promise<LookupOption[]>;
  byId(id: string): Promise<LookupOption | null>;
};

/** Its failures are `OperationError`s: `unavailable` when trying later may help. */
export function openLookup(platform: Platform, tenantId: string, name: string, connection?: string): Lookup {
  const [app = "", own = ""] = name.split(".");
  const listAll = OWN_LOOKUPS.get(name);
  if (listAll) {
    return {
      title: own,
      search: async (query) => optionsContaining(await listAll(platform, tenantId, query), coreWords(query, own)),
      byId: async (id) => (await listAll(platform, tenantId, id)).find((option) => option.id === id) ?? null,
    };
  }
  const definition = findConnector(app)?.lookups?.find((lookup) => lookup.name === own);
  if (!definition)
    throw new OperationError("not_found", `There is no lookup ${name}. Use the x-ref of the input that needs a name.`);

  function ask<Result>(
    question: (lookup: LookupDefinition<unknown>, client: unknown, signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const signal = AbortSignal.timeout(LOOKUP_TIMEOUT_MS);
    return withClient(platform, tenantId, { app, connection }, (client) => question(definition!, client, signal)).catch(
      (error: unknown) => {
        throw asOperationError(error, "unavailable");
      },
    );
  }

  return {
    title: `${own} ${definition.title}`,
    search: (query) => ask((lookup, client, signal) => lookup.search(client, query, signal)),
    byId: (id) => ask((lookup, client, signal) => lookup.byId(client, id, signal)),
  };
}

/** A search may answer from a cached list, in which a name can belong to something since renamed or deleted. */
async function confirmedMatch(lookup: Lookup, name: string, candidates: LookupOption[]): Promise<NameMatch> {
  const match = matchName(name, lookup.title, candidates);
  if (match.kind !== "one") return match;
  const current = await lookup.byId(match.option.id);
  if (current?.name === match.option.name) return match;
  return matchName(name, lookup.title, [
    ...candidates.filter(({ id }) => id !== match.option.id),
    ...(current ? [current] : []),
  ]);
}

/** Two matches are never narrowed to one. With none, the search is widened to find something to offer. */
export async function resolveName(
  platform: Platform,
  tenantId: string,
  lookupName: string,
  name: string,
  connection?: string,
): Promise<NameMatch> {
  const lookup = openLookup(platform, tenantId, lookupName, connection);
  const candidates: LookupOption[] = [];
  for (const query of new Set([name, coreWords(name, lookup.title).join(" "), ""])) {
    for (const option of await lookup.search(query)) candidates.push(option);
    const match = await confirmedMatch(lookup, name, candidates);
    if (match.kind === "one" || (query === "" && match.options.length > 0)) return match;
  }
  const byName = Map.groupBy(
    new Map(candidates.map((option) => [option.id, option])).values(),
    (option) => option.name,
  );
  return {
    kind: "none",
    options: nearMatches(name, byName.keys()).suggestions.flatMap((near) => byName.get(near) ?? []),
  };
}
