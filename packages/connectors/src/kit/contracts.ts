import type { CatalogApp, Effect, Json, JsonObject, LookupOption, Schemas, StepEntry } from "@heddle/language";
import type { Reconciled, StepContext } from "@heddle/language/catalog/step-context";
import type { z } from "zod";

export type { Reconciled, StepContext };

/** Returned by a step whose job goes on elsewhere. The run sleeps durably, then calls it again with `progress`. */
export class Pending {
  readonly progress: Json;
  readonly afterMs: number;

  constructor(progress: Json, afterMs: number) {
    this.progress = progress;
    this.afterMs = afterMs;
  }
}

type Described = {
  /** Without the app's prefix: `postMessage`. */
  name: string;
  title: string;
  description: string;
  summary?: string;
};

/** Heddle's schema keywords go in zod's `.meta()`. */
export type StepDefinition<
  Client,
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> = Described &
  Pick<StepEntry, "effectBy" | "timeoutMs"> & {
    effect: Effect;
    input: Input;
    output: Output;
    run(client: Client, input: z.output<Input>, context: StepContext): Promise<z.input<Output> | Pending>;
    reconcile?(client: Client, input: z.output<Input>, context: StepContext): Promise<Reconciled<z.input<Output>>>;
  };

export type TriggerEvent<Data = Json> = {
  /** Names the event, so that a repeated delivery starts no second run. */
  key: string;
  data: Data;
  /** Why a person must decide whether it runs. Its run is stored as failed, with this error, and can be resumed. */
  doubt?: string;
};

/** What a polling trigger keeps between polls. It is committed together with the runs that the poll starts. */
export type PollMemory = {
  /** When the workflow was published, in epoch milliseconds. Nothing older may fire. */
  since: number;
  get(keys: string[]): Promise<Map<string, Json>>;
  set(key: string, value: Json): void;
  /** Says that this poll could not read everything, so the next should follow at once. */
  moreToRead(): void;
  /** The writes that this workflow's own runs made through this app since a time, so that it does not trigger itself. */
  ownWrites(
    since: number,
  ): Promise<{ step: string; input: JsonObject; output: Json; startedAt: number; endedAt: number }[]>;
};

export type TriggerDefinition<
  Client,
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> = Described & {
  input: Input;
  output: Output;
} & (
    | { delivery: "manual" | "webhook" | "schedule" }
    | {
        delivery: "poll";
        everyMs: number;
        poll(
          client: Client,
          input: z.output<Input>,
          memory: PollMemory,
          signal: AbortSignal,
        ): Promise<TriggerEvent<z.input<Output>>[]>;
      }
    | {
        delivery: "push";
        /** Whether an event that the connector received is one that this workflow asked for. */
        matches(input: z.output<Input>, event: z.output<Output>): boolean;
      }
  );

export type LookupDefinition<Client> = {
  /** Without the app's prefix: `channel`. */
  name: string;
  title: string;
  /** Candidates for a name, generously: the caller ranks them. An empty query lists what a picker shows. */
  search(client: Client, query: string, signal: AbortSignal): Promise<LookupOption[]>;
  /** What an id is called now, or `null` if it is gone. */
  byId(client: Client, id: string, signal: AbortSignal): Promise<LookupOption | null>;
};

export type InboundRequest = { url: string; headers: Record<string, string>; body: Uint8Array };

export type Inbound = {
  /** `trigger` is without the app's prefix. */
  events: (TriggerEvent & { trigger: string })[];
  /** What to answer, when the sender wants more than a 200. */
  reply?: Json;
};

/** What only the tenant's own system can say. */
export type Discovery = Partial<Pick<CatalogApp, "description" | "steps" | "definitions" | "skipped">> & {
  /** For built-in steps and triggers, by unprefixed name: the schemas that replace the general ones. */
  refinements?: Record<string, Partial<Schemas> & Pick<StepEntry, "variants">>;
  /** What a client needs in order to call the discovered steps. It comes back as `ClientContext.discovered`. */
  state?: Json;
};
