import { type Edit, expressionsOf, findStep, type Node, schemasFor } from "@heddle/language";
import { Ellipsis } from "lucide-react";
import type { ReactNode } from "react";
import { BLOCKS, lookOf, NodeIcon } from "@/canvas/node-look";
import { hintOf } from "@/forms/schema-traits";
import { IconButton } from "@/ui/button";
import { Disclosure } from "@/ui/disclosure";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Menu } from "@/ui/menu";
import { SelectionItems } from "../dialogs/selection-menu";
import { namingEdits } from "../state/data-scope";
import { edit } from "../state/history";
import { useEditor, useEditorState } from "../state/store";
import { BlockFields } from "./block-fields";
import { ConnectionNotice } from "./connection";
import { PanelFrame } from "./frame";
import { NameField } from "./name-field";
import { NodeForm } from "./node-form";
import { StepInputs, StepOptionFields } from "./step-fields";
import { TrialCalls } from "./trial-result";

/** Replaces the node. Any further edits are part of the same change. */
export type ChangeNode = (node: Node, ...more: Edit[]) => void;

export function NodePanel({ node }: { node: Node }): ReactNode {
  const editor = useEditor();
  const catalog = useEditorState((state) => state.catalog);
  const entry = node.kind === "step" ? findStep(catalog, node.step) : undefined;
  const input = node.kind === "step" && entry ? schemasFor(catalog, entry, node.input).input : undefined;
  const hasResult = (entry && entry.output.type !== "null") || node.kind === "each" || node.kind === "parallel";

  const change: ChangeNode = (next, ...more) => {
    const field = document.activeElement?.closest<HTMLElement>("[data-field]")?.dataset.field;
    const naming = namingEdits(editor.getState(), expressionsOf(next));
    edit(editor, [{ op: "update", id: node.id, node: next }, ...naming, ...more], { key: `${node.id} ${field}` });
  };

  const menu = (
    <Menu
      trigger={
        <IconButton size="sm" label="More about this step">
          <Ellipsis />
        </IconButton>
      }
    >
      <SelectionItems />
    </Menu>
  );

  return (
    <PanelFrame
      icon={<NodeIcon look={lookOf(node, catalog)} size="sm" />}
      title={node.kind === "step" ? (entry?.title ?? node.step) : BLOCKS[node.kind].title}
      actions={menu}
    >
      {entry && hintOf(entry) && (
        <p title={entry.description} className="line-clamp-3 wrap-anywhere text-muted">
          {hintOf(entry)}
        </p>
      )}
      {node.kind === "step" && <ConnectionNotice entryName={node.step} connection={node.options?.connection} />}
      <NodeForm
        nodeId={node.id}
        root={input}
        connection={node.kind === "step" ? node.options?.connection : undefined}
        hasFieldFor={(path) => node.kind !== "step" || (input !== undefined && !path.startsWith("options"))}
      >
        {node.kind === "step" ? (
          input && <StepInputs node={node} schema={input} onChange={change} />
        ) : (
          <BlockFields node={node} onChange={change} />
        )}
        <Disclosure summary={<span className="font-medium text-muted">Step settings</span>} className="border-t pt-3.5">
          <div className="space-y-4 pt-1.5">
            <Field label="Note" hint="Shown on the canvas, and as a comment in the code.">
              <Input
                value={node.title ?? ""}
                onChange={({ target }) => change({ ...node, title: target.value || undefined })}
              />
            </Field>
            {hasResult && (
              <NameField
                label="Name of the result"
                hint="What later steps call it."
                id={node.id}
                name={"name" in node ? node.name : undefined}
              />
            )}
            {node.kind === "step" && <StepOptionFields node={node} onChange={change} />}
          </div>
        </Disclosure>
      </NodeForm>
      <TrialCalls nodeId={node.id} />
    </PanelFrame>
  );
}
