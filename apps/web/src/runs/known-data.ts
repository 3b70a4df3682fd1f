import {
  type Catalog,
  findStep,
  findTrigger,
  isJsonObject,
  type Json,
  listNames,
  schemasFor,
  type Trigger,
  type Workflow,
} from "@heddle/language";
import { type Known, rootOf } from "@heddle/language/views/labels";

/** The labels for what a call was given, and for what it answered. */
export function knownDataOf(catalog: Catalog, step: string | null, input: Json): { input?: Known; output?: Known } {
  const entry = step === null ? undefined : findStep(catalog, step);
  if (!entry) return {};
  const schemas = schemasFor(catalog, entry, isJsonObject(input) ? input : {});
  return { input: rootOf(schemas.input), output: rootOf(schemas.output) };
}

export function knownEventOf(catalog: Catalog, trigger: Trigger | null): Known | undefined {
  const entry = trigger && findTrigger(catalog, trigger.name);
  return entry ? rootOf(schemasFor(catalog, entry, trigger.input).output) : undefined;
}

/** The names that the workflow's ids stand for. */
export function namesById(workflow: Workflow, catalog: Catalog): Map<string, string> {
  return new Map(listNames(workflow, catalog).flatMap(({ id, name }) => (id && id !== name ? [[id, name]] : [])));
}
