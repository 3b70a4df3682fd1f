import { type Catalog, type CatalogApp, findStep, findTrigger, type JsonObject } from "@heddle/language";
import { OperationError } from "@heddle/platform";
import { jsonObject } from "@heddle/platform/operations/shapes";
import { z } from "zod";
import { readGuide } from "./guide.ts";
import { defineTool, inputsOf } from "./tool.ts";

const NAMES_SHOWN = 25;

const guide = defineTool({
  name: "get_guide",
  title: "Learn the workflow language",
  description:
    "Call this first. It teaches the workflow language and the way to build one, and lists this workspace's apps, steps and triggers.",
  operation: "catalog.get",
  effect: "read",
  input: z.object({}),
  async run({ call, principal }) {
    const [text, { catalog }] = await Promise.all([readGuide(), call("catalog.get", {})]);
    const isReady = (app: CatalogApp): boolean => !app.needsConnection || Boolean(app.connections?.length);
    const unconnected = catalog.apps.filter((app) => !isReady(app)).map((app) => app.name);
    return [
      text,
      "## This workspace\n",
      `It is ${new Date().toISOString()}. You act for ${JSON.stringify(principal.name)} <${principal.email}>, whose role is ${principal.role}. Your scopes: ${principal.scopes.join(", ")}.\n`,
      ...catalog.apps.filter(isReady).map(describeApp),
      unconnected.length > 0
        ? `\nNot connected (an admin connects these in Settings, Connections): ${unconnected.join(", ")}.`
        : "",
    ].join("\n");
  },
});

function describeApp({ name, steps, triggers, connections = [] }: CatalogApp): string {
  const names = [...triggers.map((entry) => `triggers.${entry.name}`), ...steps.map((entry) => entry.name)];
  const more = names.length > NAMES_SHOWN ? `, and ${names.length - NAMES_SHOWN} more: use search_catalog` : "";
  const choice = connections.length > 1 ? ` (connections: ${connections.join(", ")})` : "";
  return `- ${name}${choice}: ${names.slice(0, NAMES_SHOWN).join(", ")}${more}`;
}

const search = defineTool({
  name: "search_catalog",
  title: "Search steps and triggers",
  description:
    "Find steps and triggers by what they do, best first. Search for one action at a time. Use only names that exist here.",
  operation: "catalog.search",
  effect: "read",
  input: inputsOf("catalog.search", "query", "kind", "limit"),
  async run({ call }, input) {
    const { results } = await call("catalog.search", input);
    return {
      results: results.map(({ name, kind, description, effect, connected }) => ({
        name,
        kind,
        description: description.slice(0, 300),
        effect,
        connected,
      })),
      next:
        results.length > 0
          ? "Call describe_steps for the ones that you will use."
          : "Try other words. If nothing fits, tell the user what is missing.",
    };
  },
});

const describe = defineTool({
  name: "describe_steps",
  title: "Read steps' inputs and outputs",
  description:
    "The JSON Schemas of steps' and triggers' inputs and outputs, with this workspace's own fields and options. Read them before writing a call.",
  operation: "catalog.describe",
  effect: "read",
  input: z.object({
    names: z.array(z.string()).min(1).max(20).describe('Such as "slack.postMessage" or "webhook".'),
    input: jsonObject.optional().describe('Inputs that the schemas depend on, such as { "object": "Opportunity" }.'),
  }),
  async run({ call }, { names, input }) {
    const entries = await Promise.all(
      names.map((name) =>
        call("catalog.describe", { name, input }).catch((error: unknown) => {
          if (names.length > 1 && error instanceof OperationError && error.code === "not_found")
            return { name, error: error.message };
          throw error;
        }),
      ),
    );
    const { catalog } = await call("catalog.get", {});
    return { entries: entries.map((entry) => ({ ...entry, next: variantHint(catalog, entry.name, input) })) };
  },
});

function variantHint(catalog: Catalog, name: string, input: JsonObject = {}): string | undefined {
  const { by, cases = {} } = (findStep(catalog, name) ?? findTrigger(catalog, name))?.variants ?? {};
  if (by === undefined || Object.hasOwn(cases, String(input[by]))) return undefined;
  const names = Object.keys(cases).slice(0, NAMES_SHOWN).join(", ");
  return `Its fields depend on ${by}. Describe it again with input { "${by}": … } to see them, giving one of: ${names}.`;
}

const lookUp = defineTool({
  name: "look_up",
  title: "Look up a name",
  description:
    "List the real channels, teams, people or groups for an input that has an x-ref. If several fit what the user said, ask which; never guess.",
  operation: "catalog.lookup",
  effect: "read",
  input: inputsOf("catalog.lookup", "lookup", "query", "connection"),
  async run({ call }, input) {
    const { catalog } = await call("catalog.get", {});
    const lookups = catalog.apps.flatMap((app) => app.lookups.map(({ name }) => name));
    if (!lookups.includes(input.lookup))
      throw new OperationError("not_found", `There is no lookup ${input.lookup}. Use one of: ${lookups.join(", ")}.`);
    const found = await call("catalog.lookup", input);
    // A short list comes whole from its system, whatever was asked.
    const wanted = (input.query ?? "").toLowerCase();
    const matches = found.options.filter(({ name, detail }) =>
      `${name} ${detail ?? ""}`.toLowerCase().includes(wanted),
    );
    if (matches.length > 0) return { ...found, options: matches };
    return {
      ...found,
      next: "Nothing has that name. Try part of it, or no query to list them, and ask the user which they mean.",
    };
  },
});

export const catalogTools = [guide, search, describe, lookUp];
