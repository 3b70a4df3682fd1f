import type { JsonSchema } from "./schema.ts";

/** All that a tenant's workflows can use. Plain data, never mutated, so indexes are cached by identity. */
export type Catalog = { apps: CatalogApp[] };

export type CatalogApp = {
  /** Its identifier in code: `slack`. */
  name: string;
  title: string;
  description: string;
  /** The connector behind it: the same as `name`, or `mcp` or `openapi`. */
  connector: string;
  needsConnection: boolean;
  /** The names of the tenant's connections, the default first. Absent when there is no server to ask. */
  connections?: string[];
  steps: StepEntry[];
  triggers: TriggerEntry[];
  lookups: LookupEntry[];
  /** Schemas that its entries share. */
  definitions?: Record<string, JsonSchema>;
  skipped?: { name: string; reason: string }[];
};

export type Effect = "read" | "idempotent" | "write";

export type Schemas = { input: JsonSchema; output: JsonSchema };

type Entry = Schemas & {
  /** In full: `slack.postMessage`. The core triggers have no prefix: `webhook`. */
  name: string;
  title: string;
  description: string;
  /** What a node says, with inputs in braces: `Post to {channel}`. */
  summary?: string;
  /** Schemas that replace the general ones when the input `by` is one of these literals. */
  variants?: { by: string; cases: Record<string, Schemas> };
};

export type StepEntry = Entry & {
  effect: Effect;
  /** Effects that replace the general one by an input's value, as HTTP's follows its method. */
  effectBy?: { input: string; cases: Record<string, Effect> };
  timeoutMs?: number;
};

/** Its `output` is the event. */
export type TriggerEntry = Entry & { delivery: "manual" | "webhook" | "schedule" | "poll" | "push" };

type LookupEntry = { name: string; title: string };

export type LookupOption = { id: string; name: string; detail?: string };
