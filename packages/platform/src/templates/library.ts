import { readFile } from "node:fs/promises";
import { parseWorkflow, walkNodes, type Workflow } from "@heddle/language";
import { notFound } from "../operations/error.ts";

/** `id` names its file in `library/`. `demoEvent` is what sets it off in the demo company. */
type Template = { id: string; category: "Sales" | "IT" | "Everyday"; demoEvent: string | null };

const TEMPLATES: Template[] = [
  { id: "webhook-to-slack", category: "Everyday", demoEvent: null },
  { id: "onboard-employee", category: "IT", demoEvent: "hire" },
  { id: "call-summary", category: "Sales", demoEvent: "endCall" },
  { id: "big-deal-approval", category: "Sales", demoEvent: "closeDeal" },
  { id: "rain-warning", category: "Everyday", demoEvent: null },
  { id: "headline-video", category: "Everyday", demoEvent: null },
  { id: "hot-lead-alert", category: "Sales", demoEvent: "newLead" },
  { id: "overdue-deals-digest", category: "Sales", demoEvent: null },
  { id: "urgent-request-alert", category: "IT", demoEvent: null },
  { id: "slack-to-request", category: "IT", demoEvent: null },
  { id: "offboard-employee", category: "IT", demoEvent: null },
  { id: "weekly-reminder", category: "Everyday", demoEvent: null },
];

/** Where a template says "you@example.com" or "UTC", it means the person's own. */
export type Personal = { email: string; timeZone?: string };

export async function loadTemplate(id: string, personal?: Personal): Promise<Workflow> {
  if (!TEMPLATES.some((template) => template.id === id)) throw notFound("template");
  const general = await readFile(new URL(`./library/${id}.workflow`, import.meta.url), "utf8");
  const source = general
    .replaceAll('"you@example.com"', (standard) => (personal ? JSON.stringify(personal.email) : standard))
    .replaceAll('"UTC"', (standard) => (personal?.timeZone ? JSON.stringify(personal.timeZone) : standard));
  const { workflow, diagnostics } = parseWorkflow(source);
  if (!workflow) throw new Error(`The template ${id} does not parse: ${diagnostics[0]?.message}`);
  return workflow;
}

export type TemplateSummary = Template & { name: string; description: string; apps: string[] };

async function summarize(template: Template): Promise<TemplateSummary> {
  const { name, description = "", trigger, steps } = await loadTemplate(template.id);
  const entries = [
    trigger?.name ?? "",
    ...[...walkNodes(steps)].flatMap((node) => (node.kind === "step" ? node.step : [])),
  ];
  const apps = entries.flatMap((entry) => /^\w+(?=\.)/.exec(entry)?.[0] ?? []);
  return { ...template, name, description, apps: [...new Set(apps)] };
}

let summaries: Promise<TemplateSummary[]> | undefined;

export function listTemplates(): Promise<TemplateSummary[]> {
  return (summaries ??= Promise.all(TEMPLATES.map(summarize)));
}
