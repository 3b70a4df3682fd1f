import type { CatalogApp, JsonSchema, Schemas, StepEntry, TriggerEntry } from "@heddle/language";
import { z } from "zod";
import type { Connector } from "./connector.ts";
import type { Discovery, StepDefinition, TriggerDefinition } from "./contracts.ts";

/** The app of the triggers that have no prefix. */
export const CORE_APP = "core";

/** Drops what zod adds that says nothing to a person, a model or the checker. */
function tidy(schema: JsonSchema): void {
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.format) delete schema.pattern;
  if (JSON.stringify(schema.propertyNames) === '{"type":"string"}') delete schema.propertyNames;
  if (JSON.stringify(schema.additionalProperties) === "{}") schema.additionalProperties = true;
}

/** Outputs are returned as they are, never parsed, so both sides use zod's input view. */
export function toJsonSchema(schema: z.ZodType): JsonSchema {
  const { $schema, ...converted } = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override: ({ jsonSchema }) => tidy(jsonSchema as JsonSchema),
  });
  return JSON.parse(JSON.stringify(converted)) as JsonSchema;
}

function entryOf(app: string, definition: StepDefinition<never> | TriggerDefinition<never>): Omit<StepEntry, "effect"> {
  const { name, title, description, summary, input, output } = definition;
  const schemas: Schemas = { input: toJsonSchema(input), output: toJsonSchema(output) };
  return {
    name: app === CORE_APP ? name : `${app}.${name}`,
    title,
    description,
    ...(summary && { summary }),
    ...schemas,
  };
}

const generalApps = new WeakMap<Connector, CatalogApp>();

/** A connector as every tenant sees it before connecting. */
export function toCatalogApp(connector: Connector): CatalogApp {
  const known = generalApps.get(connector);
  if (known) return known;
  const { name, title, description } = connector;
  const app: CatalogApp = {
    name,
    title,
    description,
    connector: name,
    needsConnection: connector.connection === "required" || connector.connection === "source",
    steps: connector.steps.map((step) => ({
      ...entryOf(name, step),
      effect: step.effect,
      ...(step.effectBy && { effectBy: step.effectBy }),
      ...(step.timeoutMs && { timeoutMs: step.timeoutMs }),
    })),
    triggers: (connector.triggers ?? []).map((trigger) => ({ ...entryOf(name, trigger), delivery: trigger.delivery })),
    lookups: (connector.lookups ?? []).map((lookup) => ({ name: `${name}.${lookup.name}`, title: lookup.title })),
  };
  generalApps.set(connector, app);
  return app;
}

/** Adds what the tenant's own system said. Discovered steps are named without a prefix, and get the app's here. */
export function withDiscovery(
  app: CatalogApp,
  { steps = [], refinements = {}, definitions, skipped }: Discovery,
): CatalogApp {
  function refine<Entry extends StepEntry | TriggerEntry>(entry: Entry): Entry {
    const name = entry.name.slice(app.name.length + 1);
    return Object.hasOwn(refinements, name) ? { ...entry, ...refinements[name] } : entry;
  }
  return {
    ...app,
    steps: [...app.steps.map(refine), ...steps.map((step) => ({ ...step, name: `${app.name}.${step.name}` }))],
    triggers: app.triggers.map(refine),
    ...(definitions && { definitions }),
    ...(skipped?.length && { skipped }),
  };
}
