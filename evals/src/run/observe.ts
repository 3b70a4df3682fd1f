import { sampleFor } from "@heddle/engine";
import {
  type Catalog,
  evaluate,
  findStep,
  findTrigger,
  isJsonObject,
  type Json,
  type JsonObject,
  sameData,
  schemasFor,
  Scope,
  type ScriptedResults,
  type Trigger,
  type Workflow,
} from "@heddle/language";
import type { Scenario } from "../cases/case.ts";
import type { Directory } from "./directory.ts";
import { normalizeCalls } from "./normalize.ts";
import type { Observation } from "./outcome.ts";
import type { Call } from "./workspace.ts";

export type Stage = { call: Call; catalog: Catalog; directory: Directory };

function overlay(base: Json | undefined, given: Json | undefined): Json | undefined {
  if (!isJsonObject(base) || !isJsonObject(given)) return given;
  const entries = Object.entries({ ...base, ...given }).map(([key, value]) => [
    key,
    key in given ? overlay(base[key], value) : value,
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** A rehearsal starts after the trigger, so the trigger's own filter is applied here. */
function fires(trigger: Trigger, event: JsonObject): boolean {
  const { fields, watch, channel } = evaluate(trigger.input, new Scope()) as {
    fields?: string[];
    watch?: string[];
    channel?: string;
  };
  const [now, before] = [event.record ?? event.request, event.previous] as JsonObject[];
  const watched = fields ?? watch;
  if (watched?.length && now && before) return watched.some((field) => !sameData(now[field], before[field]));
  return channel === undefined || channel === event.channel;
}

function scripted(catalog: Catalog, results: Scenario["results"] = {}): ScriptedResults {
  const entries = Object.entries(results).map(([name, given]) => {
    const step = findStep(catalog, name);
    if (!step) throw new Error(`A case gives a result for ${name}, which is not a step.`);
    return [name, { output: overlay(sampleFor(schemasFor(catalog, step, {}).output), given) }];
  });
  return Object.fromEntries(entries);
}

/** Runs the workflow on a scenario's event, with real reads from the demo company and every write captured. */
export async function observe(
  { call, catalog, directory }: Stage,
  workflow: Workflow,
  scenario: Scenario,
): Promise<Observation> {
  const { trigger } = workflow;
  const entry = trigger && findTrigger(catalog, trigger.name);
  if (!entry) return { error: "It has no trigger.", calls: [] };
  const sample = sampleFor(schemasFor(catalog, entry, trigger.input).output);
  const event = overlay(sample, directory.withIds(scenario.event ?? {})) as JsonObject;
  if (!fires(trigger, event)) return { error: null, calls: [] };

  const { now = new Date().toISOString() } = scenario;
  const run = await call("workflows.testRun", {
    workflow,
    trigger: event,
    results: scripted(catalog, scenario.results),
    now,
  });
  const calls = run.calls.map((made) => ({ ...made, input: directory.withNames(made.input) as JsonObject }));
  return { error: run.error?.message ?? null, calls: normalizeCalls(calls, Date.parse(now)) };
}
