"use client";

import { type Catalog, labelled, TRIGGER_ID, walkNodes, type Workflow } from "@heddle/language";
import { SearchX } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useMemo, useState } from "react";
import { useOperation } from "@/api";
import { type NodeStatus, WorkflowCanvas } from "@/canvas/workflow-canvas";
import { formatCount } from "@/lib/format";
import { Page } from "@/shell/page";
import { ButtonLink } from "@/ui/button";
import { KnownNames } from "@/ui/json-view";
import { EmptyState, Loaded } from "@/ui/states";
import { Feedback } from "./feedback";
import { namesById } from "../known-data";
import { RunBanner } from "./run-banner";
import { type Run, RunContext, type RunView } from "./run-context";
import { RunHeader } from "./run-header";
import { Timeline } from "./timeline";

export function RunPage(): ReactNode {
  const id = useSearchParams().get("id") || "none";
  const run = useOperation("runs.get", { id, withWorkflow: true }, { live: [`run:${id}`] });
  const catalog = useOperation("catalog.get", {}, { staleTime: 60_000 });
  if (run.data?.workflow && catalog.data) {
    return <RunScreen key={id} run={run.data} workflow={run.data.workflow} catalog={catalog.data.catalog} />;
  }
  return (
    <Page title="Run" actions={<ButtonLink href="/runs">All runs</ButtonLink>}>
      {run.error?.status === 404 ? (
        <EmptyState icon={<SearchX />} title="There is no such run">
          It may have been removed, or it belongs to another workspace.
        </EmptyState>
      ) : (
        <Loaded<unknown> query={run.data ? catalog : run}>{() => null}</Loaded>
      )}
    </Page>
  );
}

function canvasStatuses(reached: Run["nodes"], nodes: RunView["nodes"]): Record<string, NodeStatus> {
  const statuses: Record<string, NodeStatus> = { [TRIGGER_ID]: { state: "succeeded", note: "Started" } };
  for (const [nodeId, { status, count, branches }] of Object.entries(reached)) {
    // Only these are recorded in every round of a long loop.
    const counted = ["step", "if"].includes(nodes.get(nodeId)?.kind ?? "");
    const note = counted && count > 1 && status === "succeeded" ? `${formatCount(count)} times` : undefined;
    statuses[nodeId] = { state: status === "unknown" ? "attention" : status, note, branches };
  }
  return statuses;
}

/** With nothing chosen, a run shows where it went wrong. `key` is unknown until a node's entry is looked up. */
function useFocus(run: Run): { nodeId: string | null; key: string | null; choose(choice: Choice | null): void } {
  const [choice, choose] = useState<Choice | null>();
  const nodeId = (choice === undefined ? run.error?.nodeId : choice?.nodeId) ?? null;
  const known =
    choice?.key ?? (nodeId === TRIGGER_ID ? TRIGGER_ID : nodeId === run.error?.nodeId ? run.error.key : null);
  const status = nodeId ? run.nodes[nodeId]?.status : undefined;
  const first = useOperation(
    "runs.entries",
    { id: run.id, nodeId: nodeId ?? undefined, onlyProblems: status === "failed" || status === "attention", limit: 1 },
    { enabled: !known && !!status },
  );
  return { nodeId, key: known ?? (status && first.data?.entries[0]?.key) ?? null, choose };
}

type Choice = { nodeId: string; key?: string };

function RunScreen({ run, workflow, catalog }: { run: Run; workflow: Workflow; catalog: Catalog }): ReactNode {
  const { nodeId, key, choose } = useFocus(run);

  const nodes = useMemo(
    () => new Map(Array.from(walkNodes(labelled(workflow, catalog).steps), (node) => [node.id, node])),
    [workflow, catalog],
  );
  const statuses = useMemo(() => canvasStatuses(run.nodes, nodes), [run.nodes, nodes]);
  const names = useMemo(() => namesById(workflow, catalog), [workflow, catalog]);
  return (
    <RunContext value={{ run, catalog, nodes, focusKey: key, focus: choose }}>
      <div className="flex h-full flex-col max-md:overflow-y-auto">
        <RunHeader />
        <RunBanner />
        <div className="flex flex-1 md:min-h-0">
          <div className="min-w-0 flex-1 max-md:hidden">
            <WorkflowCanvas
              workflow={workflow}
              catalog={catalog}
              statuses={statuses}
              selectedId={nodeId}
              onSelect={(id) => choose(id ? { nodeId: id } : null)}
            />
          </div>
          <section aria-label="Timeline" className="flex w-full min-w-0 flex-col md:w-100 md:border-l xl:w-120">
            <KnownNames value={names}>
              <Timeline
                trigger={workflow.trigger}
                unreached={!!nodeId && !statuses[nodeId] && nodes.get(nodeId)?.kind === "step"}
              />
            </KnownNames>
            {run.status === "succeeded" && <Feedback />}
          </section>
        </div>
      </div>
    </RunContext>
  );
}
