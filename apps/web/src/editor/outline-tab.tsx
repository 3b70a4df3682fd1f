import { outlineWorkflow } from "@heddle/language";
import { positionsOf } from "@heddle/language/edits/positions";
import { capitalize } from "@heddle/language/views/words";
import clsx from "clsx";
import { CornerDownRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useMemo } from "react";
import { overlayDiff } from "@/canvas/diff-overlay";
import { lookOf, lookOfTrigger, NodeIcon } from "@/canvas/node-look";
import { MARKS } from "@/canvas/card";
import { Badge } from "@/ui/badge";
import { worstByNode } from "./canvas-tab";
import { select } from "./state/selection";
import { shownWorkflow, useEditor, useEditorState } from "./state/store";

export default function OutlineTab(): ReactNode {
  const editor = useEditor();
  const shown = useEditorState(shownWorkflow);
  const draft = useEditorState((state) => state.workflow);
  const catalog = useEditorState((state) => state.catalog);
  const selection = useEditorState((state) => state.selection);
  const diagnostics = useEditorState((state) => state.diagnostics);
  const { workflow, marks } = useMemo(() => overlayDiff(draft, shown), [draft, shown]);
  const lines = useMemo(() => outlineWorkflow(workflow, catalog), [workflow, catalog]);
  const problems = worstByNode(shown === draft ? diagnostics : []);

  function onKeyDown({ key, altKey, currentTarget }: KeyboardEvent): void {
    const row = currentTarget.parentElement!;
    const next = key === "ArrowDown" ? row.nextElementSibling : key === "ArrowUp" ? row.previousElementSibling : null;
    if (!altKey) next?.querySelector("button")?.focus();
  }

  return (
    <div className="mx-auto max-w-3xl px-6 py-6">
      {workflow.description && (
        <p className="mb-4 px-2 whitespace-pre-wrap wrap-anywhere text-muted">{workflow.description}</p>
      )}
      <ol data-outline aria-label="Outline" className="space-y-0.5">
        {lines.map(({ nodeId, depth, heading, details, slot }) => {
          const node = positionsOf(workflow).get(nodeId)?.node;
          const isOwnLine = slot === undefined;
          const [mark, problem] = isOwnLine ? [marks.get(nodeId), problems.get(nodeId)] : [];
          const selected = isOwnLine && selection.includes(nodeId);
          return (
            <li key={`${nodeId} ${slot}`} className="flex">
              {Array.from({ length: Math.min(depth, 12) }, (_, level) => (
                <span key={level} className="-my-px mr-2.5 ml-[17px] shrink-0 border-l" />
              ))}
              <button
                type="button"
                aria-current={selected}
                onKeyDown={onKeyDown}
                onClick={(event) => select(editor, nodeId, event.shiftKey ? "extend" : "only")}
                className={clsx(
                  "flex min-w-0 flex-1 items-start gap-2.5 rounded-lg px-2 py-1.5 text-left",
                  selected ? "bg-accent-soft" : "hover:bg-hover",
                )}
              >
                {isOwnLine ? (
                  <NodeIcon size="sm" look={node ? lookOf(node, catalog) : lookOfTrigger(workflow.trigger, catalog)} />
                ) : (
                  <CornerDownRight className="m-0.5 text-faint" />
                )}
                <span className="min-w-0 flex-1 wrap-anywhere">
                  <span className={clsx("block font-medium", mark === "removed" && "text-muted line-through")}>
                    {heading}
                  </span>
                  {details.map((detail, at) => (
                    <span key={at} className="block text-muted">
                      {capitalize(detail)}
                    </span>
                  ))}
                  {problem && (
                    <span
                      className={clsx("block text-xs", problem.severity === "error" ? "text-danger" : "text-warning")}
                    >
                      {problem.message}
                    </span>
                  )}
                </span>
                {mark && <Badge tone={MARKS[mark][1]}>{MARKS[mark][0]}</Badge>}
              </button>
            </li>
          );
        })}
      </ol>
    </div>
  );
}
