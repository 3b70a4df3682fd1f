import { printWorkflow, type Workflow } from "@heddle/language";
import { z } from "zod";
import { loadCatalog, resolveNames } from "../catalog/index.ts";
import { defineOperation } from "../operations/define.ts";
import { id, typed } from "../operations/shapes.ts";
import { createDraft } from "../workflows/drafts.ts";
import { listTemplates, loadTemplate } from "./library.ts";

const summary = z.object({
  id,
  name: z.string(),
  description: z.string(),
  category: z.string(),
  apps: z.array(z.string()),
  missing: z.array(z.string()).describe("The apps that it needs and that are not connected"),
  demoEvent: z.string().nullable().describe("The demo company's event that sets it off"),
});

const chosen = z.object({
  id,
  timeZone: z.string().max(100).optional().describe("For its schedule, such as Europe/Warsaw"),
});

export const templateOperations = [
  defineOperation({
    name: "templates.list",
    description: "Ready-made workflows to start from.",
    scope: "catalog:read",
    method: "GET",
    path: "/templates",
    input: z.object({}),
    output: z.object({ templates: z.array(summary) }),
    async handler({ platform, tenantId }) {
      const [templates, { catalog }] = await Promise.all([listTemplates(), loadCatalog(platform, tenantId)]);
      const unconnected = new Set(
        catalog.apps.filter((app) => app.needsConnection && !app.connections?.length).map((app) => app.name),
      );
      return {
        templates: templates.map((template) => ({
          ...template,
          missing: template.apps.filter((app) => unconnected.has(app)),
        })),
      };
    },
  }),
  defineOperation({
    name: "templates.get",
    description: "A template's workflow, addressed to you.",
    scope: "catalog:read",
    method: "GET",
    path: "/templates/{id}",
    input: chosen,
    output: z.object({ workflow: typed<Workflow>("The workflow tree"), code: z.string() }),
    async handler({ principal }, input) {
      const workflow = await loadTemplate(input.id, { ...input, email: principal.email });
      return { workflow, code: printWorkflow(workflow) };
    },
  }),
  defineOperation({
    name: "templates.use",
    description: "Make a draft from a template. Nothing runs until it is published.",
    scope: "workflows:write",
    method: "POST",
    path: "/templates/{id}/use",
    input: chosen,
    output: z.object({ workflowId: id }),
    audit: (_input, output) => output,
    async handler(context, input) {
      const { platform, tenantId, principal } = context;
      const template = await loadTemplate(input.id, { ...input, email: principal.email });
      // A name that this workspace lacks stays as it is, for the editor to point out.
      const { workflow } = await resolveNames(
        platform,
        tenantId,
        template,
        (await loadCatalog(platform, tenantId)).catalog,
        principal,
      );
      return { workflowId: (await createDraft(context, workflow)).id };
    },
  }),
];
