import { selfContained } from "@heddle/connectors";
import {
  type Catalog,
  type Diagnostic,
  findApp,
  findStep,
  findTrigger,
  generateSdk,
  type JsonSchema,
  schemasFor,
} from "@heddle/language";
import { z } from "zod";
import { requireConnectionUse } from "../connections/access.ts";
import { listFlags } from "../drift/flags.ts";
import { refreshCatalog } from "../drift/refresh.ts";
import { defineOperation, type OperationContext } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { id, isoTime, jsonObject, typed } from "../operations/shapes.ts";
import { loadCatalog } from "./load.ts";
import { openLookup, resolveName } from "./lookups.ts";

const MAX_OPTIONS = 200;

const kind = z.enum(["step", "trigger"]);
const effect = z.enum(["read", "idempotent", "write"]).nullable();
const options = z.array(z.object({ id: z.string(), name: z.string(), detail: z.string().optional() }));
const lookupInput = { lookup: id.describe("An input's x-ref, such as slack.channel"), connection: id.optional() };
const query = z.string().max(2000);

async function search(catalog: Catalog, text: string, limits: { kind?: "step" | "trigger"; limit: number }) {
  return (await import("@heddle/language/search/search-catalog")).searchCatalog(catalog, text, limits);
}

async function requireLookupUse(
  { platform, principal, tenantId }: OperationContext,
  lookup: string,
  connection?: string,
): Promise<void> {
  const app = findApp((await loadCatalog(platform, tenantId)).catalog, lookup);
  if (app) await requireConnectionUse(platform, principal, app.name, connection ?? app.connections?.[0]);
}

const get = defineOperation({
  name: "catalog.get",
  description: "Read the workspace's whole catalog: every step and trigger with its schemas.",
  scope: "catalog:read",
  method: "GET",
  path: "/catalog",
  input: z.object({}),
  output: z.object({
    catalog: typed<Catalog>("The apps, with their steps, triggers and lookups"),
    snapshot: z.string(),
  }),
  handler: ({ platform, tenantId }) => loadCatalog(platform, tenantId),
});

const snapshot = defineOperation({
  name: "catalog.snapshot",
  description: "Read only the catalog's snapshot hash, to learn whether a copy of the catalog is still current.",
  scope: "catalog:read",
  method: "GET",
  path: "/catalog/snapshot",
  input: z.object({}),
  output: z.object({ snapshot: z.string() }),
  handler: async ({ platform, tenantId }) => ({ snapshot: (await loadCatalog(platform, tenantId)).snapshot }),
});

const searchEntries = defineOperation({
  name: "catalog.search",
  description: "Find steps and triggers by what they do, best first.",
  scope: "catalog:read",
  method: "GET",
  path: "/catalog/search",
  input: z.object({ query, kind: kind.optional(), limit: z.int().min(1).max(100).default(20) }),
  output: z.object({
    results: z.array(
      z.object({
        name: z.string(),
        kind,
        app: z.string(),
        title: z.string(),
        description: z.string(),
        effect,
        connected: z.boolean(),
      }),
    ),
  }),
  async handler({ platform, tenantId }, input) {
    const hits = await search((await loadCatalog(platform, tenantId)).catalog, input.query, input);
    return {
      results: hits.map(({ kind, entry, app }) => ({
        kind,
        name: entry.name,
        app: app.name,
        title: entry.title,
        description: entry.description,
        effect: "effect" in entry ? entry.effect : null,
        connected: !app.needsConnection || Boolean(app.connections?.length),
      })),
    };
  },
});

const describe = defineOperation({
  name: "catalog.describe",
  description:
    "Read one step's or trigger's schemas. Some depend on an input, as Salesforce's fields depend on `object`.",
  scope: "catalog:read",
  method: "POST",
  readOnly: true,
  path: "/catalog/describe",
  input: z.object({ name: id, input: jsonObject.optional() }),
  output: z.object({
    name: z.string(),
    kind,
    title: z.string(),
    description: z.string(),
    effect,
    input: typed<JsonSchema>("A JSON Schema"),
    output: typed<JsonSchema>("A JSON Schema"),
  }),
  async handler({ platform, tenantId }, { name, input = {} }) {
    const { catalog } = await loadCatalog(platform, tenantId);
    const step = findStep(catalog, name);
    const entry = step ?? findTrigger(catalog, name.replace(/^triggers\./, ""));
    if (!entry) {
      const near = (await search(catalog, name, { limit: 3 })).map((hit) => hit.entry.name);
      throw new OperationError(
        "not_found",
        `There is no step or trigger ${name}. ${near.length > 0 ? `The nearest are ${near.join(", ")}.` : "Search the catalog."}`,
      );
    }
    const schemas = schemasFor(catalog, entry, input);
    return {
      name: entry.name,
      kind: step ? ("step" as const) : ("trigger" as const),
      title: entry.title,
      description: entry.description,
      effect: step?.effect ?? null,
      input: selfContained(schemas.input),
      output: selfContained(schemas.output),
    };
  },
});

const lookup = defineOperation({
  name: "catalog.lookup",
  description: "List the channels, teams, people or other things that a name could mean, with their ids.",
  scope: "catalog:read",
  method: "GET",
  path: "/catalog/lookup",
  input: z.object({ ...lookupInput, query: query.default("") }),
  output: z.object({ options, more: z.boolean().describe("There are more: narrow the query") }),
  async handler(context, input) {
    await requireLookupUse(context, input.lookup, input.connection);
    const found = await openLookup(context.platform, context.tenantId, input.lookup, input.connection).search(
      input.query,
    );
    return { options: found.slice(0, MAX_OPTIONS), more: found.length > MAX_OPTIONS };
  },
});

const resolve = defineOperation({
  name: "catalog.resolve",
  description: "Turn a name into an id. With several matches or none, it gives options to ask about and never guesses.",
  scope: "catalog:read",
  method: "GET",
  path: "/catalog/resolve",
  input: z.object({ ...lookupInput, name: query.min(1) }),
  output: z.object({ kind: z.enum(["one", "many", "none"]), options }),
  async handler(context, input) {
    await requireLookupUse(context, input.lookup, input.connection);
    const match = await resolveName(context.platform, context.tenantId, input.lookup, input.name, input.connection);
    return match.kind === "one" ? { kind: match.kind, options: [match.option] } : match;
  },
});

const sdkSources = new WeakMap<Catalog, string>();

const sdk = defineOperation({
  name: "catalog.sdk",
  description: "Get the workspace's typed SDK module, heddle.sdk.ts.",
  scope: "catalog:read",
  method: "GET",
  path: "/catalog/sdk",
  input: z.object({}),
  output: z.object({ source: z.string() }),
  async handler({ platform, tenantId }) {
    const { catalog } = await loadCatalog(platform, tenantId);
    if (!sdkSources.has(catalog)) sdkSources.set(catalog, generateSdk(catalog));
    return { source: sdkSources.get(catalog)! };
  },
});

const refresh = defineOperation({
  name: "catalog.refresh",
  description: "Read the connected systems' tools and fields again, then check every published workflow against them.",
  scope: "workflows:write",
  method: "POST",
  path: "/catalog/refresh",
  input: z.object({ app: id.optional() }),
  output: z.object({
    snapshot: z.string(),
    failures: z.array(z.object({ connection: z.string(), message: z.string() })),
  }),
  handler: ({ platform, tenantId }, input) => refreshCatalog(platform, tenantId, input),
});

const drift = defineOperation({
  name: "catalog.drift",
  description:
    "List the published workflows that a change in a connected system has broken, with what would mend them.",
  scope: "workflows:read",
  method: "GET",
  path: "/catalog/drift",
  input: z.object({ workflowId: id.optional() }),
  output: z.object({
    flags: z.array(
      z.object({
        workflowId: id,
        version: z.number(),
        diagnostics: typed<Diagnostic[]>("What is wrong now"),
        since: isoTime,
      }),
    ),
  }),
  handler: async ({ platform, principal }, { workflowId }) => ({
    flags: await listFlags(platform, principal, workflowId),
  }),
});

export const catalogOperations = [get, snapshot, searchEntries, describe, lookup, resolve, sdk, refresh, drift];
