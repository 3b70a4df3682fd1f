import { TRIGGER_ID } from "@heddle/language";
import { positionsOf } from "@heddle/language/edits/positions";
import type { ReactNode } from "react";
import { plural } from "@/lib/format";
import { Kbd } from "@/ui/kbd";
import { COMMANDS, isAvailable, keysInSymbols } from "../commands";
import type { Stored } from "../editor-page";
import { ownerOf } from "../state/selection";
import { shownWorkflow, useEditor, useEditorState } from "../state/store";
import { focusCanvas } from "../use-shortcuts";
import { PanelFrame } from "./frame";
import { NodePanel } from "./node-panel";
import { ProblemsPanel } from "./problems-panel";
import { SettingsPanel } from "./settings-panel";
import { TestPanel } from "./test-panel";
import { TriggerPanel } from "./trigger-panel";
import { VersionsPanel } from "./versions-panel";

export default function SidePanel({ stored }: { stored: Stored }): ReactNode {
  const panel = useEditorState((state) => state.panel);
  const selection = useEditorState((state) => state.selection);
  const id = selection[0] && ownerOf(selection[0]);
  // A step that a proposal removes is only in the draft.
  const node = useEditorState((state) =>
    id ? (positionsOf(shownWorkflow(state)).get(id) ?? positionsOf(state.workflow).get(id))?.node : undefined,
  );
  if (selection.length > 1) return <SeveralPanel count={selection.length} />;
  if (id === TRIGGER_ID) return <TriggerPanel />;
  if (node) return <NodePanel key={node.id} node={node} />;
  switch (panel) {
    case "test":
      return <TestPanel />;
    case "versions":
      return <VersionsPanel stored={stored} />;
    case "settings":
      return <SettingsPanel />;
    default:
      return <ProblemsPanel />;
  }
}

function SeveralPanel({ count }: { count: number }): ReactNode {
  const editor = useEditor();
  const commands = COMMANDS.filter(
    (command) => command.group === "Selection" && isAvailable(command, editor.getState()),
  );
  return (
    <PanelFrame title={`${plural(count, "step")} selected`}>
      <fieldset className="-m-2">
        {commands.map(({ title, keys, danger, run }) => (
          <button
            key={title}
            type="button"
            onClick={() => {
              focusCanvas();
              run(editor);
            }}
            className={`option w-full justify-between hover:bg-hover focus-visible:bg-hover ${danger ? "text-danger" : ""}`}
          >
            {title}
            {keys && <Kbd>{keysInSymbols(keys)}</Kbd>}
          </button>
        ))}
      </fieldset>
    </PanelFrame>
  );
}
