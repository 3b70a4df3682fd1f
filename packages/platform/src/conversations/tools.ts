import type { BuilderTools, RunReport } from "@heddle/builder";
import { sameData, type Trigger } from "@heddle/language";
import type { Principal } from "../access/principal.ts";
import type { Platform } from "../kernel/platform.ts";
import { callOperation } from "../operations/call.ts";
import { OperationError } from "../operations/error.ts";
import type { OperationInput, OperationName, OperationOutput } from "../operations/registry.ts";
import { rehearsingFor } from "../workflows/rehearsal.ts";

const MAX_PAST_EVENTS = 50;
const MAX_SIMILAR_WORKFLOWS = 5;

/** The builder's tools are the platform's own operations, called as the member but with no scope that writes. */
export function toolsFor(platform: Platform, member: Principal): BuilderTools {
  const reader = { ...member, scopes: member.scopes.filter((scope) => scope.endsWith(":read")) };
  const call = <Name extends OperationName>(name: Name, input: OperationInput<Name>): Promise<OperationOutput<Name>> =>
    callOperation(platform, reader, name, input);

  /** For what the builder can do without: a member who may not see it, or a service that will not say, gives none. */
  const orNone = <Item>(items: Promise<Item[]>): Promise<Item[]> =>
    items.catch((error: unknown) => (error instanceof OperationError ? [] : Promise.reject(error)));

  async function report(id: string): Promise<RunReport> {
    const [run, { entries }] = await Promise.all([call("runs.get", { id }), call("runs.entries", { id, limit: 100 })]);
    const error = run.error && { message: run.error.message, nodeId: run.error.nodeId ?? undefined };
    return {
      id,
      status: run.status,
      at: run.createdAt,
      event: run.event,
      error,
      steps: entries.filter(({ step }) => step !== null),
    };
  }

  async function runs(workflowId: string, runId: string | null): Promise<RunReport[]> {
    if (runId !== null) return [await report(runId)];
    const lists = await Promise.all([
      call("runs.list", { workflowId, limit: 1 }),
      call("runs.list", { workflowId, status: ["failed", "needs_attention"], limit: 1 }),
    ]);
    return Promise.all([...new Set(lists.flatMap((list) => list.runs.map(({ id }) => id)))].map(report));
  }

  /** The workflow's own events; or, for a connected system's trigger, those of another workflow that has the same one. */
  async function pastEvents(workflowId: string | null, trigger: Trigger): ReturnType<BuilderTools["pastEvents"]> {
    const listed = trigger.name.includes(".") ? (await call("workflows.list", {})).workflows : [];
    const others = listed
      .filter((other) => other.trigger === trigger.name && other.lastRun)
      .slice(0, MAX_SIMILAR_WORKFLOWS);
    for (const id of new Set([...(workflowId === null ? [] : [workflowId]), ...others.map((other) => other.id)])) {
      const { events } = await call("triggers.pastEvents", { workflowId: id, limit: MAX_PAST_EVENTS });
      if (events.length === 0) continue;
      const { publishedVersion } = await call("workflows.get", { id });
      const published = (await call("workflows.get", { id, version: publishedVersion ?? undefined })).workflow.trigger;
      const isOwnWebhook = trigger.name === "webhook" && published?.name === "webhook";
      if (isOwnWebhook || sameData(published, trigger)) return events;
    }
    return [];
  }

  return {
    catalog: async () => (await call("catalog.get", {})).catalog,
    draft: async (id) => (await call("workflows.get", { id })).workflow,
    findWorkflows: async (search) =>
      (await call("workflows.list", { search: search.slice(0, 200) || undefined })).workflows,
    async resolve(lookup, name) {
      try {
        return await call("catalog.resolve", { lookup, name });
      } catch (error) {
        if (!(error instanceof OperationError)) throw error;
        return {
          kind: "failed",
          passing: error.code === "unavailable" || error.code === "rate_limited",
          message: error.message,
        };
      }
    },
    options: (lookup, query) => orNone(call("catalog.lookup", { lookup, query }).then(({ options }) => options)),
    runs: (workflowId, runId) => orNone(runs(workflowId, runId)),
    drift: (workflowId) =>
      orNone(
        call("catalog.drift", { workflowId }).then(({ flags }) => flags.flatMap(({ diagnostics }) => diagnostics)),
      ),
    pastEvents: (workflowId, trigger) => orNone(pastEvents(workflowId, trigger)),
    templates: () => orNone(call("templates.list", {}).then(({ templates }) => templates)),
    template: async (id, timeZone) => (await call("templates.get", { id, timeZone })).workflow,
    runCode: rehearsingFor({ platform, tenantId: member.tenantId }).runCode,
  };
}
