import {
  describeCondition,
  describeNode,
  type Expression,
  findNode,
  freshName,
  mapExpression,
  mapNodes,
  namesIn,
  newNodeId,
  type Node,
  sameData,
  walkExpression,
  walkNodes,
} from "@heddle/language";
import { ancestorsOf, positionOf } from "@heddle/language/edits/positions";
import { mapOwnExpressions } from "@heddle/language/edits/references";
import { listOf, methodCall, ownName } from "./data.ts";
import { append, declareBodyField, edit, mean } from "./draft.ts";
import type { Condition, Datum, GuidedChoice, GuidedQuestion, Session } from "./state.ts";
import { rest } from "./unmet.ts";
import { wordsIn } from "./wording.ts";

/** The step that a condition is put on: the one in hand, if there is one. */
export function conditioned({ guided }: Session): string | null {
  return guided.replacing || findNode(guided.draft, guided.current ?? "")?.kind === "step" ? guided.current : null;
}

export const branchOn = (condition: Expression): Node => ({
  id: newNodeId(),
  kind: "if",
  branches: [{ condition, body: [] }],
  otherwise: [],
});

const says = (session: Session, word: string): boolean =>
  wordsIn(rest(session), "logic").some(({ key }) => key === word);

function record({ guided }: Session, nodeId: string, { datum, means = "" }: Condition): void {
  if (datum.bodyField !== undefined) declareBodyField(guided, datum.bodyField, datum.schema);
  mean(guided, nodeId, `${ownName(datum)} ${means}`);
}

/** Puts a branch around these nodes, or with none, an empty one for the next step. */
export function branch(session: Session, condition: Condition, ids: string[], otherwise?: string): void {
  const { guided } = session;
  const block = branchOn(condition.test);
  if (ids.length === 0) append(guided, block);
  else edit(guided, { op: "wrap", ids, block });
  if (otherwise) edit(guided, { op: "move", ids: [otherwise], to: { parent: block.id, slot: "otherwise", index: 0 } });
  record(session, block.id, condition);
}

function changeCondition(
  session: Session,
  nodeId: string,
  condition: Condition,
  change: (test: Expression) => Expression,
): void {
  const { guided } = session;
  const node = mapOwnExpressions(positionOf(guided.draft, nodeId).node, change);
  edit(guided, { op: "update", id: nodeId, node });
  record(session, nodeId, condition);
}

export function allowEither(session: Session, nodeId: string, condition: Condition): void {
  changeCondition(session, nodeId, condition, (left) => ({
    kind: "binary",
    operator: "||",
    left,
    right: condition.test,
  }));
}

/** Later steps read the items that pass, in place of the whole list. */
function keepOnly(session: Session, list: Datum, condition: Condition): void {
  const { guided } = session;
  const name = freshName(`matching ${ownName(list)}`, namesIn(guided.draft));
  const kept: Expression = { kind: "name", name };
  const steps = mapNodes(guided.draft.steps, (node) =>
    mapOwnExpressions(node, (root) => mapExpression(root, (part) => (sameData(part, list.expression) ? kept : part))),
  );
  guided.draft = { ...guided.draft, steps };
  const value = methodCall(listOf(list), "filter", { kind: "arrow", params: ["item"], body: condition.test });
  const node: Node = { id: newNodeId(), kind: "value", name, value };
  edit(guided, { op: "insert", at: { after: list.source! }, nodes: [node] });
  guided.superseded = [...guided.superseded, list.source!];
  if (guided.current === list.source) guided.current = node.id;
  record(session, node.id, condition);
}

/** A run of sibling nodes that a test could guard: as far back from one as what the test reads allows. */
function upTo({ guided: { draft } }: Session, id: string, test: Expression): Node[] {
  const read = new Set(walkExpression(test).flatMap((part) => (part.kind === "name" ? [part.name] : [])));
  const declaresIt = (node: Node): boolean =>
    walkNodes([node]).some(
      (each) => ("name" in each && read.has(each.name ?? "")) || ("item" in each && read.has(each.item)),
    );
  const { siblings, index } = positionOf(draft, id);
  const before = siblings.slice(0, index + 1);
  return before.slice(before.findLastIndex(declaresIt) + 1);
}

const stepsIn = (nodes: Node[]): Node[] => [...walkNodes(nodes)].filter(({ kind }) => kind === "step");

/** The different sets of steps that a test could guard, widest first. */
function reaches(session: Session, condition: Condition, step: Node | undefined): GuidedChoice[] {
  const {
    guided: { draft },
    catalog,
  } = session;
  const last = draft.steps.at(-1);
  const before = step ? upTo(session, step.id, condition.test) : [];
  const candidates = [last ? upTo(session, last.id, condition.test) : [], before, step ? [step] : []];
  const distinct = Map.groupBy(
    candidates.filter((nodes) => stepsIn(nodes).length > 0),
    (nodes) => stepsIn(nodes).length,
  );
  const name = (node: Node): string => `“${describeNode(node, catalog)}”`;
  const guarding = (label: string, nodes: Node[], otherwise?: string): GuidedChoice => ({
    label,
    action: { do: "branch", condition, ids: nodes.map(({ id }) => id), otherwise },
  });
  const plain = Array.from(distinct.values(), ([nodes = []]) => {
    const steps = stepsIn(nodes);
    if (steps.length === 1) return guarding(`Only ${name(steps[0]!)}`, nodes);
    const isAll = steps.length === stepsIn(draft.steps).length;
    return guarding(isAll ? "All of it" : `From ${name(steps[0]!)} to ${name(steps.at(-1)!)}`, nodes);
  });
  if (!step) return [...plain, guarding("A new step", [])];
  const hasOtherSide = says(session, "otherwise") && before.length > 1;
  return [
    ...(hasOtherSide ? [guarding(`All but ${name(step)}, which happens otherwise`, before.slice(0, -1), step.id)] : []),
    ...plain,
  ];
}

/** Where a condition could go in more than one place, the person says which. */
export function addCondition(session: Session, condition: Condition): GuidedQuestion | void {
  const { guided } = session;
  const { replacing, draft, current } = guided;
  if (replacing) {
    guided.replacing = null;
    return changeCondition(session, current!, condition, (test) =>
      mapExpression(test, (part) => (sameData(part, replacing) ? condition.test : part)),
    );
  }
  if (condition.datum.within) return keepOnly(session, condition.datum.within, condition);
  const step = findNode(draft, conditioned(session) ?? "");
  // A test of a step's own result guards what comes after it.
  if (step && condition.datum.source === step.id) {
    const { siblings, index } = positionOf(draft, step.id);
    return branch(
      session,
      condition,
      siblings.slice(index + 1).map(({ id }) => id),
    );
  }
  const choices = reaches(session, condition, step);
  const [parent] = step && says(session, "or") ? ancestorsOf(draft, step.id) : [];
  if (parent?.kind === "if" && parent.branches.length === 1) {
    const label = `It is enough that this holds, or that ${describeCondition(parent.branches[0]!.condition)}`;
    choices.unshift({ label, action: { do: "either", condition, nodeId: parent.id } });
  }
  const [{ action }] = choices as [GuidedChoice];
  if (choices.length === 1 && action.do === "branch") return branch(session, condition, action.ids);
  const text = `What happens only if ${describeCondition(condition.test)}?`;
  return { text, choices, typed: { do: "condition", condition } };
}

/** The steps after this one, and the next to be added, run only when it fails. */
export function onFailure({ guided }: Session, nodeId: string): void {
  const { siblings, index } = positionOf(guided.draft, nodeId);
  const later = siblings.slice(index + 1).map(({ id }) => id);
  const block: Node = {
    id: newNodeId(),
    kind: "try",
    body: [],
    error: freshName("error", namesIn(guided.draft)),
    handler: [],
  };
  edit(guided, { op: "wrap", ids: [nodeId], block });
  if (later.length > 0) edit(guided, { op: "move", ids: later, to: { parent: block.id, slot: "handler", index: 0 } });
  else Object.assign(guided, { current: block.id, isOtherwise: true });
}

const isTypeTest = (test: Expression): boolean =>
  test.kind === "binary" && test.left.kind === "unary" && test.left.operator === "typeof";

/** The tests that a condition joins with "and" or "or". One for a number stays with the comparison that it guards. */
export const partsOf = (test: Expression): Expression[] =>
  test.kind === "binary" && (test.operator === "&&" || test.operator === "||") && !isTypeTest(test.left)
    ? [...partsOf(test.left), ...partsOf(test.right)]
    : [test];
