import { type Catalog, outlineWorkflow, stringifyJson, TRIGGER_ID, walkNodes, type Workflow } from "@heddle/language";
import type { Intent, Message } from "../conversation/shapes.ts";
import type { Person } from "../conversation/state.ts";
import type { RunReport } from "../conversation/tools.ts";
import { oneLine } from "../discover/render-schema.ts";

/** What `touches` calls the workflow's name, description and settings. */
export const SETTINGS_ID = "settings";

const MAX_TRANSCRIPT_MESSAGES = 60;
const MAX_RUN_STEPS = 12;

/** Short labels for a workflow's nodes, by id. Models copy these more reliably than ids. */
export function labelNodes(workflow: Workflow): Map<string, string> {
  const nodes = Array.from(walkNodes(workflow.steps), ({ id }, at) => [id, `s${at + 1}`] as const);
  return new Map([[TRIGGER_ID, TRIGGER_ID], [SETTINGS_ID, SETTINGS_ID], ...nodes]);
}

export function describeWorkflow(workflow: Workflow, catalog: Catalog, labels?: Map<string, string>): string {
  const lines = outlineWorkflow({ ...workflow, loose: [] }, catalog).map(
    ({ nodeId, depth, text }) => `${"  ".repeat(depth)}${labels ? `[${labels.get(nodeId)}] ` : ""}${text}`,
  );
  return [...(labels ? [`[${SETTINGS_ID}] Named ${JSON.stringify(workflow.name)}`] : []), ...lines].join("\n");
}

export function describeIntent(intent: Intent, { withExamples = true } = {}): string {
  const values = intent.values.map(({ name, kind, value }) => `- ${name} (${kind}): ${value}`);
  return [
    `${intent.name}: ${intent.summary}`,
    "Requirements:",
    ...intent.requirements.map(({ number, kind, text }) => `${number}. (${kind}) ${text}`),
    ...(values.length > 0 ? ["Values:", ...values] : []),
    ...(withExamples ? ["Examples:", ...intent.examples.map((example) => `- ${example}`)] : []),
  ].join("\n");
}

/** Each message is quoted, so that no text inside one can pass for another speaker's. */
export function describeMessages(messages: Message[]): string {
  const kept =
    messages.length > MAX_TRANSCRIPT_MESSAGES ? [messages[0]!, ...messages.slice(-MAX_TRANSCRIPT_MESSAGES)] : messages;
  return kept.map(({ role, text }) => `${role === "user" ? "Person" : "Heddle"}: ${JSON.stringify(text)}`).join("\n");
}

export const describePerson = ({ name, email, timeZone }: Person): string =>
  `${name} (${email}), in the time zone ${timeZone}`;

export function today(timeZone: string): string {
  const format = (options: Intl.DateTimeFormatOptions): string =>
    new Date().toLocaleDateString("en-CA", { timeZone, ...options });
  return `${format({ weekday: "long" })} ${format({})}`;
}

export function describeRun(run: RunReport, labels: Map<string, string>): string {
  const label = (nodeId: string | undefined): string =>
    `[${labels.get(nodeId ?? "") ?? "a step that has since been removed"}]`;
  const brief = (value: unknown): string => oneLine(stringifyJson(value), 400);
  return [
    `Run of ${run.at}: ${run.status}`,
    `Event: ${brief(run.event)}`,
    ...run.steps
      .slice(-MAX_RUN_STEPS)
      .map(
        ({ nodeId, status, input, output, error }) =>
          `${label(nodeId)} ${status}. Input: ${brief(input)}. ${error === null ? `Output: ${brief(output)}` : `Error: ${brief(error)}`}`,
      ),
    ...(run.error
      ? [`It stopped${run.error.nodeId ? ` at ${label(run.error.nodeId)}` : ""}: ${brief(run.error.message)}`]
      : []),
  ].join("\n");
}
