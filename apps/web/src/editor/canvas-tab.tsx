import type { Diagnostic } from "@heddle/language";
import { CircleCheck, Command, Plus, Redo2, TriangleAlert, Undo2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { CanvasEditing, NodeProblem, NodeStatus } from "@/canvas/types";
import { WorkflowCanvas } from "@/canvas/workflow-canvas";
import { plural } from "@/lib/format";
import { Button, IconButton } from "@/ui/button";
import { keysInSymbols } from "./commands";
import { drop, editsToDrop } from "./state/arrange";

import { redo, undo } from "./state/history";
import { openPanel, select, toggleFold } from "./state/selection";
import { isEditable, shownWorkflow, type Trial, useEditor, useEditorState } from "./state/store";
import { whyNot } from "./state/why-not";

export function CanvasTab(): ReactNode {
  const editor = useEditor();
  const shown = useEditorState(shownWorkflow);
  const draft = useEditorState((state) => state.workflow);
  const catalog = useEditorState((state) => state.catalog);
  const editable = useEditorState(isEditable);
  const selection = useEditorState((state) => state.selection);
  const folded = useEditorState((state) => state.folded);
  const diagnostics = useEditorState((state) => state.diagnostics);
  const trial = useEditorState(({ trial, panel }) =>
    panel === "test" && trial?.workflow.steps === shown.steps ? trial : undefined,
  );
  const problems = useMemo(() => worstByNode(diagnostics), [diagnostics]);
  const statuses = useMemo(() => trial && statusesOf(trial), [trial]);

  const editing = useMemo(
    (): CanvasEditing => ({
      onAdd: (place, point) => editor.setState({ picking: { kind: "step", place, point } }),
      onAddTrigger: (point) => editor.setState({ picking: { kind: "trigger", point } }),
      onDrop: (cargo, place) => drop(editor, cargo, place),
      onSelectMany: (ids) => editor.setState({ selection: ids }),
      onMenu: (menuAt) => editor.setState({ menuAt }),
      whyNot: (cargo, place) => whyNot(editor.getState(), editsToDrop(editor.getState(), cargo, place)),
    }),
    [editor],
  );

  return (
    <>
      {editable && <Toolbar />}
      <WorkflowCanvas
        workflow={shown}
        before={shown === draft ? undefined : draft}
        catalog={catalog}
        selection={selection}
        onSelect={(id, mode) => select(editor, id, mode)}
        folds={{ folded, toggle: (id) => toggleFold(editor, id) }}
        problems={shown === draft ? problems : undefined}
        statuses={statuses}
        editing={editable ? editing : undefined}
      />
      {shown === draft && <ProblemCount diagnostics={diagnostics} />}
    </>
  );
}

function Toolbar(): ReactNode {
  const editor = useEditor();
  const canUndo = useEditorState(({ past }) => past.length > 0);
  const canRedo = useEditorState(({ future }) => future.length > 0);
  return (
    <div data-toolbar className="card absolute top-3 left-3 z-10 flex p-0.5">
      <Button
        size="sm"
        variant="ghost"
        icon={<Plus />}
        className="pl-1.5"
        onClick={() => editor.setState({ picking: { kind: "step" } })}
      >
        Steps
      </Button>
      <span className="mx-0.5 my-1.5 border-l" />
      <IconButton
        size="sm"
        label="Undo"
        shortcut={keysInSymbols("Mod Z")}
        disabled={!canUndo}
        onClick={() => undo(editor)}
      >
        <Undo2 />
      </IconButton>
      <IconButton
        size="sm"
        label="Redo"
        shortcut={keysInSymbols("Mod Shift Z")}
        disabled={!canRedo}
        onClick={() => redo(editor)}
      >
        <Redo2 />
      </IconButton>
      <IconButton
        size="sm"
        label="Commands"
        shortcut={keysInSymbols("Mod K")}
        onClick={() => editor.setState({ dialog: "commands" })}
      >
        <Command className="size-3.5" />
      </IconButton>
    </div>
  );
}

function ProblemCount({ diagnostics }: { diagnostics: Diagnostic[] }): ReactNode {
  const editor = useEditor();
  const isEmpty = useEditorState(({ workflow }) => !workflow.trigger && workflow.steps.length === 0);
  const isChecked = useEditorState((state) => state.check !== undefined);
  if (isEmpty || !isChecked) return null;
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const icon =
    diagnostics.length === 0 ? (
      <CircleCheck className="text-success" />
    ) : (
      <TriangleAlert className={errors > 0 ? "text-danger" : "text-warning"} />
    );
  return (
    <div className="card absolute top-3 right-3 z-10 flex p-0.5">
      <Button size="sm" variant="ghost" icon={icon} className="pl-1.5" onClick={() => openPanel(editor, "problems")}>
        {errors > 0
          ? `${errors} to fix`
          : diagnostics.length > 0
            ? plural(diagnostics.length, "warning")
            : "No problems"}
      </Button>
    </div>
  );
}

export function worstByNode(diagnostics: Diagnostic[]): Map<string, NodeProblem> {
  const worst = new Map<string, NodeProblem>();
  for (const { nodeId, severity, message } of diagnostics) {
    if (nodeId && worst.get(nodeId)?.severity !== "error") worst.set(nodeId, { severity, message });
  }
  return worst;
}

function statusesOf({ result, real }: Trial): Record<string, NodeStatus> {
  const statuses: Record<string, NodeStatus> = {};
  for (const [nodeId, entries] of Map.groupBy(result.entries, (entry) => entry.nodeId)) {
    const { step, effect, rounds } = entries[0]!;
    const failed = entries.some(({ status }) => status === "failed");
    const times = entries.length > 1 ? ` × ${entries.length}` : "";
    const outcome = step?.startsWith("wait.")
      ? "Would wait"
      : effect !== "read"
        ? "Would run"
        : real
          ? "Read"
          : "Sample";
    const note = failed ? undefined : step ? outcome + times : rounds === null ? "Checked" : plural(rounds, "round");
    statuses[nodeId] = {
      state: failed ? "failed" : "succeeded",
      note,
      branches: entries.flatMap(({ branch }) => branch ?? []),
    };
  }
  const culprit = result.error?.nodeId;
  return culprit ? { ...statuses, [culprit]: { state: "failed" } } : statuses;
}
