import { type Node, TRIGGER_ID } from "@heddle/language";
import clsx from "clsx";
import { type ReactNode, useMemo, useState } from "react";
import { beginDrag, useDrag } from "@/canvas/drag";
import { NodeIcon } from "@/canvas/node-look";
import type { Point } from "@/canvas/types";
import { Option, OptionGroup, OptionList } from "@/forms/option-list";
import { Popover } from "@/ui/popover";
import { drop } from "../state/arrange";
import { edit } from "../state/history";
import { newBlock, newStep, newTrigger } from "../state/new-nodes";
import { placeAfterSelection } from "../state/selection";
import { type Picking, useEditor, useEditorState } from "../state/store";
import { focusCanvas } from "../use-shortcuts";
import { paletteGroups, type PaletteItem } from "./palette-items";

function underToolbar(): Point {
  const { left = 80, bottom = 100 } = document.querySelector("[data-toolbar]")?.getBoundingClientRect() ?? {};
  return { x: left, y: bottom };
}

export function StepPicker({ picking: { kind, place, point } }: { picking: Picking }): ReactNode {
  const editor = useEditor();
  const catalog = useEditorState((state) => state.catalog);
  const [query, setQuery] = useState("");
  const isDragging = useDrag((drag) => drag !== null);
  const groups = useMemo(() => paletteGroups(catalog, kind, query), [catalog, kind, query]);
  const { x, y } = point ?? underToolbar();

  function nodeFor(item: PaletteItem): Node | undefined {
    if ("block" in item) return newBlock(item.block, editor.getState().workflow, catalog);
    return "step" in item ? newStep(item.step) : undefined;
  }

  function choose(item: PaletteItem): void {
    if (!("trigger" in item))
      return drop(editor, { node: nodeFor(item)! }, place ?? placeAfterSelection(editor.getState()));
    const isSame = editor.getState().workflow.trigger?.name === item.trigger.name;
    if (!isSame) edit(editor, [{ op: "update", workflow: { trigger: newTrigger(item.trigger) } }]);
    editor.setState({ picking: undefined, selection: [TRIGGER_ID] });
  }

  const row = (item: PaletteItem): ReactNode => (
    <Option
      key={item.id}
      value={item.id}
      title={item.detail}
      icon={<NodeIcon look={item.look} />}
      detail={item.detail}
      aside={item.unconnected ? "Not connected" : query && item.look.caption}
      onSelect={() => choose(item)}
      onPointerDown={(event) => {
        const node = nodeFor(item);
        if (node) beginDrag(event, { kind: "carry", cargo: { node }, look: item.look });
      }}
    >
      {item.look.text}
    </Option>
  );

  return (
    <Popover
      open
      label={kind === "step" ? "Add a step" : "Choose a trigger"}
      anchor={<span className="fixed" style={{ left: x, top: y }} />}
      align={point ? "center" : "start"}
      onOpenChange={() => editor.setState({ picking: undefined })}
      onCloseAutoFocus={(event) => {
        event.preventDefault();
        if (document.activeElement === document.body) focusCanvas();
      }}
      className={clsx("w-88 overflow-hidden", isDragging && "opacity-0")}
    >
      <OptionList
        label={kind === "step" ? "Search for a step" : "Search for a trigger"}
        query={query}
        onQuery={setQuery}
        empty="Nothing matches. More systems can be added in Settings, under Connections."
        footer={kind === "step" && !point && "Pick one to add it, or drag it to its place."}
      >
        {groups.map(({ title, items }, at) =>
          title ? (
            <OptionGroup key={at} heading={title}>
              {items.map(row)}
            </OptionGroup>
          ) : (
            items.map(row)
          ),
        )}
      </OptionList>
    </Popover>
  );
}
