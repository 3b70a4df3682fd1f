import { findNode, mapNodes, type Node, TRIGGER_ID, walkNodes, type Workflow } from "@heddle/language";
import { SETTINGS_ID } from "../agents/describe.ts";
import { isBlank, UNTITLED } from "../conversation/environment.ts";
import type { Build, Candidate, Plan } from "./build.ts";
import { allExpressions, mapAllExpressions } from "./expressions.ts";

/** Ids come from lookups. One that the planner wrote is kept only if the open workflow already had it, under that name. */
function withKnownIdsOnly(planned: Workflow, base: Workflow): Workflow {
  const known = new Map<string, Set<string | undefined>>();
  for (const { expression } of allExpressions(base)) {
    if (expression.kind === "named")
      known.set(expression.name, (known.get(expression.name) ?? new Set<string | undefined>()).add(expression.id));
  }
  return mapAllExpressions(planned, (expression) =>
    expression.kind === "named" && !known.get(expression.name)?.has(expression.id)
      ? { kind: "named", name: expression.name }
      : expression,
  );
}

/** Takes the planner's tree, and keeps from the open workflow all that a plan has no say over. */
export function assemble(planned: Workflow, plan: Plan, { base, intent }: Build): Candidate {
  const served: Candidate["served"] = {};
  for (const number of plan.triggerServes) served[number] = [TRIGGER_ID];
  for (const node of walkNodes(planned.steps)) {
    for (const number of node.serves ?? []) (served[number] ??= []).push(node.id);
  }
  const steps = mapNodes(planned.steps, ({ serves: _cited, title, ...node }): Node => {
    const old = findNode(base, node.id);
    const kept = old && !intent.touches.includes(node.id) ? old.title : title;
    return { ...node, ...(kept !== undefined && { title: kept }), ...(old?.serves && { serves: old.serves }) };
  });
  const settings = isBlank(base) || intent.touches.includes(SETTINGS_ID) ? planned : base;
  const workflow: Workflow = {
    ...settings,
    name: isBlank(base) ? (base.name === UNTITLED ? intent.name : base.name) : settings.name,
    eventName: planned.eventName,
    trigger: planned.trigger,
    steps,
    loose: base.loose,
    tests: base.tests,
  };
  return { workflow: withKnownIdsOnly(workflow, base), served, rehearsals: [], concerns: [], notes: [] };
}
