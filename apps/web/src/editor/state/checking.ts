import {
  applyEdits,
  type Catalog,
  checkWorkflow,
  type Diagnostic,
  type Edit,
  sameData,
  type Workflow,
} from "@heddle/language";
import { positionsOf } from "@heddle/language/edits/positions";
import { lookOf } from "@/canvas/node-look";
import type { Editor, EditorState } from "./store";

// Long enough for the edit to be painted first.
const CHECK_DELAY_MS = 80;

function check(workflow: Workflow, catalog: Catalog): Diagnostic[] {
  // A name that is not looked up yet is nothing to mend: publishing looks it up.
  return checkWorkflow(workflow, catalog, { publish: true }).filter(
    ({ code, severity }) => code !== "unresolved" || severity === "error",
  );
}

/** Keeps `diagnostics` up to date until the function that it gives is called. */
export function keepChecked(editor: Editor): () => void {
  function run(): void {
    const { workflow, catalog, diagnostics } = editor.getState();
    const found = check(workflow, catalog);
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
