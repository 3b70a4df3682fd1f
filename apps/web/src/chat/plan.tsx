import { findNode, outlineWorkflow, type Workflow } from "@heddle/language";
import { type ReactNode, useMemo } from "react";
import { useOperation } from "@/api";
import { lookOf, lookOfTrigger, NodeIcon } from "@/canvas/node-look";

const INDENT_PX = 12;
const DEEPEST_INDENT = 5;

/** Every step and input of a proposed workflow, in words. */
export function Plan({
  workflow,
  onSelectNode,
}: {
  workflow: Workflow;
  onSelectNode?(nodeId: string): void;
}): ReactNode {
  const catalog = useOperation("catalog.get", {}, { staleTime: Infinity }).data?.catalog;
  const lines = useMemo(() => catalog && outlineWorkflow(workflow, catalog), [workflow, catalog]);
  if (!catalog || !lines) return null;
  return (
    <ol aria-label="Plan" className="-mx-1.5">
      {lines.map(({ nodeId, depth, heading, details }, index) => {
        const node = findNode(workflow, nodeId);
        return (
          <li key={index} style={{ marginLeft: Math.min(depth, DEEPEST_INDENT) * INDENT_PX }}>
            <button
              type="button"
              className="flex w-full gap-2 rounded-md px-1.5 py-1 text-left hover:bg-hover"
              onClick={() => onSelectNode?.(nodeId)}
            >
              <NodeIcon size="sm" look={node ? lookOf(node, catalog) : lookOfTrigger(workflow.trigger, catalog)} />
              <span className="min-w-0">
                {heading}
                {details.map((detail) => (
                  <span key={detail} className="block text-xs text-muted first-letter:uppercase">
                    {detail}
                  </span>
                ))}
              </span>
            </button>
          </li>
        );
      })}
    </ol>
  );
}
