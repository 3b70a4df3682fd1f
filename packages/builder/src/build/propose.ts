import {
  type Catalog,
  type Change,
  describeChange,
  describeNode,
  describeTrigger,
  diffWorkflows,
  findNode,
  labelled,
  outlineWorkflow,
  TRIGGER_ID,
  type Workflow,
} from "@heddle/language";
import { isBlank } from "../conversation/environment.ts";
import type { Intent, Proposal } from "../conversation/shapes.ts";
import { type ConversationState, nextId, noUsage, say } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";
import type { Candidate } from "./build.ts";
import { publishingConcerns } from "./check.ts";
import { backtest } from "./rehearsals.ts";

type Source = { base: Workflow; candidate: Candidate; intent: Intent | null };

function requirementsOf({ candidate, intent }: Source, changes: Change[], catalog: Catalog): Proposal["requirements"] {
  const { workflow, served, rehearsals } = candidate;
  const describe = (nodeId: string): { nodeId: string; text: string }[] => {
    const node = findNode(labelled(workflow, catalog), nodeId);
    if (node) return [{ nodeId, text: describeNode(node, catalog) }];
    return nodeId === TRIGGER_ID ? [{ nodeId, text: describeTrigger(workflow.trigger, catalog) }] : [];
  };
  const removed = changes.flatMap((change) =>
    change.kind === "removed" ? [{ nodeId: change.nodeId, text: describeChange(change, catalog) }] : [],
  );
  return (intent?.requirements ?? []).map(({ number, kind, text }) => ({
    number,
    text,
    steps: [
      ...(served[number] ?? (kind === "trigger" ? [TRIGGER_ID] : [])).flatMap(describe),
      ...(kind === "removal" ? removed : []),
    ],
    rehearsals: rehearsals.filter(({ requirements }) => requirements.includes(number)).map(({ name }) => name),
  }));
}

function describeChanges(changes: Change[], catalog: Catalog): Proposal["changes"] {
  return changes.map((change) => ({
    kind:
      change.kind === "added" || change.kind === "removed"
        ? change.kind
        : change.kind === "trigger" && !change.before
          ? "added"
          : "changed",
    nodeId: change.nodeId ?? "",
    text: describeChange(change, catalog),
  }));
}

/** Puts a proposal before the person. All that it says is computed from the tree, and none of it is a model's claim. */
export async function propose(
  state: ConversationState,
  source: Source,
  catalog: Catalog,
  tools: BuilderTools,
): Promise<void> {
  const { base, candidate, intent } = source;
  const { workflow, rehearsals } = candidate;
  const changes = diffWorkflows(base, workflow).filter(
    (change) => change.kind !== "setting" || (!isBlank(base) && change.field !== "tests"),
  );
  const defaults = (intent?.values ?? [])
    .filter(({ quote }) => quote === null)
    .map(({ name, shown }) => `${name}: ${shown}, since you did not say.`);
  state.proposal = {
    id: nextId(state),
    status: "waiting",
    workflow,
    base,
    outline: outlineWorkflow(workflow, catalog).map(({ nodeId, depth, text }) => ({ nodeId, depth, text })),
    changes: describeChanges(changes, catalog),
    requirements: requirementsOf(source, changes, catalog),
    rehearsals,
    backtest: await backtest(workflow, state.workflowId, catalog, tools),
    concerns: [...new Set([...candidate.concerns, ...publishingConcerns(workflow, catalog)])],
    notes: [...candidate.notes, ...defaults],
    usage: state.buildUsage,
  };
  Object.assign(state, { build: null, buildUsage: noUsage() });
  const lead = isBlank(base) ? "Here is the workflow that I propose." : "Here is the change that I propose.";
  say(state, "proposal", [`${lead} Nothing is saved until you approve it.`, ...candidate.notes].join("\n"));
}
