import { TRIGGER_ID } from "@heddle/language";
import type { Node as FlowNode, NodeProps } from "@xyflow/react";
import clsx from "clsx";
import { Ban, Check, ChevronsDownUp, ChevronsUpDown, Clock, Hand, LoaderCircle, type LucideIcon } from "lucide-react";
import { SkipForward, TriangleAlert, X } from "lucide-react";
import type { CSSProperties, MouseEvent, ReactNode } from "react";
import { plural } from "@/lib/format";
import { Badge, type Tone } from "@/ui/badge";
import { useCanvas } from "./canvas-context";
import { beginDrag } from "./drag";
import type { CardData } from "./flow-items";
import { NodeIcon } from "./node-look";
import { below, WireHandle } from "./parts";
import { linesIn } from "./scene";
import type { DiffMark, NodeState, SelectMode } from "./types";

const STATES: Record<NodeState, [label: string, tone: Tone, icon: LucideIcon]> = {
  succeeded: ["Done", "success", Check],
  failed: ["Failed", "danger", X],
  running: ["Running", "accent", LoaderCircle],
  waiting: ["Waiting", "accent", Clock],
  attention: ["Needs attention", "warning", Hand],
  skipped: ["Skipped", "neutral", SkipForward],
  cancelled: ["Cancelled", "neutral", Ban],
};

export const MARKS: Record<DiffMark, [label: string, tone: Tone]> = {
  added: ["Added", "success"],
  removed: ["Removed", "danger"],
  changed: ["Changed", "warning"],
  moved: ["Moved", "accent"],
};

const BORDERS: Record<Tone, string> = {
  neutral: "border-line-strong hover:border-faint",
  accent: "border-accent/60",
  success: "border-success/60",
  warning: "border-warning/60",
  danger: "border-danger/60",
};

type Tag = { label: string; tone: Tone; icon?: LucideIcon; title?: string };

export function tagOf({ mark, status, loose, vacant, problem }: CardData): Tag | undefined {
  if (mark) return { label: MARKS[mark][0], tone: MARKS[mark][1] };
  if (status) {
    const [label, tone, icon] = STATES[status.state];
    return { label: status.note ?? label, tone, icon, title: label };
  }
  if (loose) return { label: "Not connected", tone: "warning" };
  if (!problem || vacant) return undefined;
  const [label, tone] =
    problem.severity === "error" ? ["Needs a fix", "danger" as const] : ["Check this", "warning" as const];
  return { label, tone, icon: TriangleAlert, title: problem.message };
}

export function selectModeOf({ metaKey, ctrlKey, shiftKey }: MouseEvent): SelectMode {
  return metaKey || ctrlKey ? "toggle" : shiftKey ? "extend" : "only";
}

export function Card({ id, data, height }: NodeProps<FlowNode<CardData>>): ReactNode {
  const { look, selected, dimmed, loose, vacant, hidden, mark } = data;
  const { select, toggleFold, groupOf, editing } = useCanvas();
  const tag = tagOf(data);
  const isBlock = hidden !== undefined;
  const isFolded = typeof hidden === "number";

  function choose(event: MouseEvent): void {
    if (vacant && editing) editing.onAddTrigger(below(event));
    else select(id, selectModeOf(event));
  }

  function openMenu(event: MouseEvent): void {
    if (!editing || vacant) return;
    event.preventDefault();
    if (!selected) select(id);
    editing.onMenu({ x: event.clientX, y: event.clientY });
  }

  return (
    <div className={clsx("group pointer-events-auto relative size-full", editing && "nopan")}>
      {isFolded && (
        <div className="absolute inset-x-2 -bottom-1 h-4 rounded-b-[10px] border border-line-strong bg-raised" />
      )}
      <button
        type="button"
        tabIndex={-1}
        aria-pressed={selected}
        onClick={choose}
        onContextMenu={openMenu}
        onPointerDown={(event) => {
          if (editing && id !== TRIGGER_ID) beginDrag(event, { kind: "carry", cargo: { ids: groupOf(id) }, look });
        }}
        className={clsx(
          "relative flex size-full items-center gap-3 rounded-[10px] border pl-3 text-left text-fg outline-none",
          isBlock ? "pr-9" : "pr-3",
          selected ? "border-accent ring-3 ring-accent/25" : BORDERS[tag?.tone ?? "neutral"],
          dimmed || mark === "removed"
            ? "bg-subtle [&>[aria-hidden]]:opacity-40 [&>[aria-hidden]]:grayscale"
            : "bg-raised shadow-card",
          (loose || vacant || dimmed || mark === "removed") && "border-dashed",
        )}
      >
        <NodeIcon look={look} />
        <span className="min-w-0 flex-1">
          <span className="block truncate text-xs text-muted">
            {look.caption}
            {isFolded && ` · ${plural(hidden, "step")} folded`}
          </span>
          <span
            title={look.text}
            style={{ "--lines": linesIn(height!) } as CSSProperties}
            className={clsx(
              "line-clamp-(--lines) leading-[17px] font-medium wrap-anywhere",
              (dimmed || vacant || mark === "removed") && "text-muted",
              mark === "removed" && "line-through",
            )}
          >
            {look.text}
          </span>
        </span>
        {tag && (
          <Badge tone={tag.tone} title={tag.title} className="absolute -top-2.5 right-2.5 max-w-32 ring-2 ring-subtle">
            {tag.icon && <tag.icon aria-hidden className={clsx(tag.icon === LoaderCircle && "animate-spin")} />}
            <span className="truncate">{tag.label}</span>
          </Badge>
        )}
      </button>
      {isBlock && (
        <button
          type="button"
          tabIndex={-1}
          aria-label={`${isFolded ? "Unfold" : "Fold"} “${look.text}”`}
          title={isFolded ? "Unfold" : "Fold"}
          onClick={() => toggleFold(id)}
          className="absolute top-1/2 right-1.5 -translate-y-1/2 rounded-md p-1.5 text-faint hover:bg-hover hover:text-fg"
        >
          {isFolded ? <ChevronsUpDown className="size-3.5" /> : <ChevronsDownUp className="size-3.5" />}
        </button>
      )}
      {hidden !== null && <WireHandle from={id} />}
    </div>
  );
}
