import { applyEdits, type Diagnostic, type Edit, labelledNode, type Workflow } from "@heddle/language";
import { lookOf } from "@/canvas/node-look";
import type { EditorState } from "./store";

/** Why a rearrangement must not be made: it cannot be, or it parts a step from the data that it uses. */
export function whyNot({ workflow, catalog, check }: EditorState, edits: Edit[]): string | undefined {
  const result = applyEdits(workflow, edits);
  if (!result.ok) return result.error;
  const strays = (tree: Workflow): Diagnostic[] =>
    (check?.(tree, catalog) ?? []).filter(({ code }) => code === "unknown-name" || code === "race");
  const after = strays(result.workflow);
  const before = after.length > 0 ? strays(workflow) : [];
  const broken = after.find(
    (found) => !before.some(({ nodeId, input }) => nodeId === found.nodeId && input === found.input),
  );
  const node = broken?.nodeId && labelledNode(result.workflow, catalog, broken.nodeId);
  if (!broken || !node) return undefined;
  const { text } = lookOf(node, catalog);
  if (broken.code === "race") return `“${text}” changes a variable, which steps that run at the same time cannot do.`;
  return `“${text}” uses data that would no longer come before it.`;
}
