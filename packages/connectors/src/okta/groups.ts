import type { LookupOption } from "@heddle/language";
import { z } from "zod";
import { defineLookup, expectReply, pickOne, urlPath, type JsonApi } from "../kit/index.ts";
import { listAll } from "./client.ts";

const wireGroup = z.object({
  id: z.string(),
  type: z.string(),
  profile: z.object({ name: z.string(), description: z.string().nullish() }),
});

function toOption({ id, profile }: z.output<typeof wireGroup>): LookupOption {
  return { id, name: profile.name, detail: profile.description ?? undefined };
}

/** Only Okta's own groups take members through the API: not built-in ones, nor those of a directory. */
async function listGroups(okta: JsonApi, signal: AbortSignal, q?: string): Promise<LookupOption[]> {
  const groups = await listAll(okta, "/groups", wireGroup, { signal, query: { q, limit: 300 } });
  return groups.filter((group) => group.type === "OKTA_GROUP").map(toOption);
}

/** Takes an id, or a name that a run worked out. */
export async function groupId(okta: JsonApi, reference: string, signal: AbortSignal): Promise<string> {
  if (/^00g\w{10,}$/.test(reference)) return reference;
  return pickOne("Okta group", await listGroups(okta, signal, reference), reference).id;
}

export const groupLookup = defineLookup<JsonApi>({
  name: "group",
  title: "Okta group",
  search: (okta, _query, signal) => listGroups(okta, signal),
  async byId(okta, id, signal) {
    const { status, body } = await okta.request("GET", urlPath`/groups/${id}`, { signal, allow: [404] });
    return status === 404 ? null : toOption(expectReply("Okta", wireGroup, body));
  },
});
