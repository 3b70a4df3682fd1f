import { sampleFor } from "@heddle/engine";
import {
  type Catalog,
  findTrigger,
  isJsonObject,
  type Json,
  schemasFor,
  validateValue,
  type Workflow,
} from "@heddle/language";
import { readJson } from "../files.ts";

/** A request may have no body, but a file that holds only a body is a common slip. */
function isWebhookEvent(given: Json): boolean {
  return (
    isJsonObject(given) && ("body" in given || Object.keys(given).every((key) => key === "headers" || key === "query"))
  );
}

/** The event in a file, or else a sample. `problem` is why a server would refuse to start a run with it. */
export function eventFor({ trigger }: Workflow, catalog: Catalog, file?: string): { event: Json; problem?: string } {
  const entry = trigger && findTrigger(catalog, trigger.name);
  const schema = entry ? schemasFor(catalog, entry, trigger.input).output : {};
  if (!file) return { event: sampleFor(schema) };
  const given = readJson(file);
  const isWebhook = entry?.delivery === "webhook";
  if (isWebhook && !isWebhookEvent(given)) {
    return { event: given, problem: `A webhook's event holds the body in a field: write { "body": … } in ${file}.` };
  }
  const event = isWebhook ? { body: {}, headers: {}, query: {}, ...(given as object) } : given;
  // Other triggers' events are long, and an example needs only the fields that the workflow reads.
  const problems = isWebhook || entry?.delivery === "manual" ? validateValue(schema, event) : [];
  const list = problems.slice(0, 5).map(({ message }) => message);
  return { event, problem: list.length > 0 ? `${file} does not fit the trigger: ${list.join(" ")}` : undefined };
}
