import {
  applyEdits,
  type Catalog,
  checkWorkflow,
  describeExpression,
  expressionsOf,
  walkExpression,
  type Diagnostic,
  type Node,
  type Edit,
  sameData,
  type Workflow,
} from "@heddle/language";
import { editsReplacing } from "@heddle/language/check/place";
import { positionsOf } from "@heddle/language/edits/positions";
import { capitalize } from "@heddle/language/views/words";
import { lookOf } from "@/canvas/node-look";
import { binary, literal } from "@/forms/expressions";
import type { Editor, EditorState } from "./store";

// Long enough for the edit to be painted first.
const CHECK_DELAY_MS = 80;

/** A name that is not looked up yet needs no mending: publishing looks it up. */
export function needsMending({ code, severity }: Diagnostic): boolean {
  return code !== "unresolved" || severity === "error";
}

function check(workflow: Workflow, catalog: Catalog): Diagnostic[] {
  return checkWorkflow(workflow, catalog, { publish: true, interactive: true }).filter(needsMending);
}

/** The checker's advice on missing values is about code. The canvas has its own ways to follow it. */
function forTheCanvas(found: Diagnostic, workflow: Workflow): Diagnostic {
  const { subject, nodeId = "" } = found;
  if (!subject) return found;
  const advice = "Click the data to say what to use instead, or check it in a branch first.";
  const message = `${capitalize(describeExpression(subject))} may be missing, which would stop the run here. ${advice}`;
  const positions = positionsOf(workflow);
  const node = positions.get(nodeId)?.node;
  const parts = node ? expressionsOf(node).flatMap((root) => [...walkExpression(root)]) : [];
  const choices: Diagnostic["choices"] = [];
  if (parts.some((part) => part.kind === "template" && part.parts.includes(subject))) {
    choices.push({
      title: "Leave a blank there",
      edits: editsReplacing(workflow, node, subject, binary(subject, "??", literal(""))),
    });
  }
  // Inside a branch, a named result would be out of reach of the later steps that use it.
  if (node?.kind === "step" && !node.name) {
    const block: Node = {
      id: `g${positions.size}${nodeId}`,
      kind: "if",
      branches: [{ condition: subject, body: [] }],
      otherwise: [],
    };
    choices.push({ title: "Skip this step when it is empty", edits: [{ op: "wrap", ids: [nodeId], block }] });
  }
  return { ...found, message, choices };
}

/** Keeps `diagnostics` up to date until the function that it gives is called. */
export function keepChecked(editor: Editor): () => void {
  function run(): void {
    const { workflow, catalog, diagnostics } = editor.getState();
    const found = check(workflow, catalog).map((one) => forTheCanvas(one, workflow));
    editor.setState({ diagnostics: sameData(found, diagnostics) ? diagnostics : found, checked: true });
  }
  let timer = setTimeout(run, CHECK_DELAY_MS);
  const stop = editor.subscribe((state, before) => {
    if (state.workflow === before.workflow && state.catalog === before.catalog) return;
    clearTimeout(timer);
    timer = setTimeout(run, CHECK_DELAY_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}

/** Why a rearrangement must not be made: it cannot be, or it parts a step from the data that it uses. */
export function whyNot({ workflow, catalog }: EditorState, edits: Edit[]): string | undefined {
  const result = applyEdits(workflow, edits);
  if (!result.ok) return result.error;
  const strays = (tree: Workflow): Diagnostic[] =>
    check(tree, catalog).filter(({ code }) => code === "unknown-name" || code === "race");
  const after = strays(result.workflow);
  const before = after.length > 0 ? strays(workflow) : [];
  const broken = after.find(
    (found) => !before.some(({ nodeId, input }) => nodeId === found.nodeId && input === found.input),
  );
  const node = broken?.nodeId && positionsOf(result.workflow).get(broken.nodeId)?.node;
  if (!broken || !node) return undefined;
  const { text } = lookOf(node, catalog);
  if (broken.code === "race") return `“${text}” changes a variable, which steps that run at the same time cannot do.`;
  return `“${text}” uses data that would no longer come before it.`;
}
