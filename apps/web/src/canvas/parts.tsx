import {
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  type Node as FlowNode,
  Handle,
  type NodeProps,
  Position,
} from "@xyflow/react";
import clsx from "clsx";
import { Plus } from "lucide-react";
import type { MouseEvent, ReactNode } from "react";
import { useCanvas } from "./canvas-context";
import { beginDrag } from "./drag";
import type { EdgeData, EndData, LaneData } from "./flow-items";
import type { Point } from "./types";

export function below({ currentTarget }: MouseEvent): Point {
  const { x, width, bottom } = currentTarget.getBoundingClientRect();
  return { x: x + width / 2, y: bottom };
}

/** React Flow drops the edges of a node in which it finds no handles. */
export function withHandles<Props extends object>(Part: (props: Props) => ReactNode): (props: Props) => ReactNode {
  return (props) => (
    <>
      <Part {...props} />
      <Handle type="target" position={Position.Top} isConnectable={false} className="invisible" />
      <Handle type="source" position={Position.Bottom} isConnectable={false} className="invisible" />
    </>
  );
}

export function WireHandle({ from }: { from: string }): ReactNode {
  if (!useCanvas().editing) return null;
  return (
    <span
      data-wire
      title="Drag to the step that should come next"
      onPointerDown={(event) => beginDrag(event, { kind: "wire", from })}
      className="absolute -bottom-2 left-1/2 -translate-x-1/2 cursor-crosshair p-[3px] opacity-0 group-hover:opacity-100"
    >
      <span className="block size-2.5 rounded-full border-2 border-accent bg-raised" />
    </span>
  );
}

export function Lane({ id, data }: NodeProps<FlowNode<LaneData>>): ReactNode {
  const { select, editing } = useCanvas();
  return (
    <div className={clsx("group pointer-events-auto relative size-full", editing && "nopan")}>
      <button
        type="button"
        tabIndex={-1}
        title={data.text}
        onClick={() => select(editing ? id : data.blockId)}
        className={clsx(
          "block size-full truncate rounded-full border px-2.5 text-xs font-medium outline-none",
          data.danger && !data.dimmed ? "bg-danger-soft text-danger" : "bg-raised text-muted",
          data.selected
            ? "border-accent ring-3 ring-accent/25"
            : data.danger
              ? "border-danger/30"
              : "border-line-strong",
          data.dimmed && "border-dashed",
        )}
      >
        {data.text}
      </button>
      <WireHandle from={id} />
    </div>
  );
}

export function Join(): ReactNode {
  return <div className="size-full rounded-full border-[1.5px] border-(--wire) bg-subtle" />;
}

export function Frame(): ReactNode {
  return <div className="size-full rounded-xl bg-accent/5" />;
}

export function End({ data }: NodeProps<FlowNode<EndData>>): ReactNode {
  const { editing } = useCanvas();
  if (!editing && !data.isReachable) return null;
  if (!editing)
    return <p className="mx-auto w-max rounded-full border bg-raised px-2.5 py-0.5 text-xs text-muted">End</p>;
  return (
    <button
      type="button"
      tabIndex={-1}
      aria-label="Add a step at the end"
      onClick={(event) => editing.onAdd(data.place, below(event))}
      className="nopan pointer-events-auto flex size-full items-center justify-center gap-1 rounded-full border border-dashed border-(--wire) bg-subtle font-medium text-muted hover:border-accent hover:text-accent-text"
    >
      <Plus className="size-3.5" />
      Add a step
    </button>
  );
}

export function Line({ data }: EdgeProps<Edge<EdgeData>>): ReactNode {
  const { editing } = useCanvas();
  const { path, kind, lit, add } = data!;
  return (
    <>
      <path
        d={path}
        fill="none"
        strokeWidth={lit ? 2 : 1.5}
        strokeDasharray={kind === "error" || kind === "never" ? "4 4" : undefined}
        className={
          lit
            ? "stroke-success"
            : kind === "error"
              ? "stroke-danger/60"
              : kind === "repeat"
                ? "stroke-accent/50"
                : "stroke-(--wire)"
        }
      />
      {editing && add && (
        <EdgeLabelRenderer>
          <button
            type="button"
            tabIndex={-1}
            aria-label={add.label}
            onClick={(event) => editing.onAdd(add.place, below(event))}
            style={{ left: add.point.x, top: add.point.y }}
            className="nopan group pointer-events-auto absolute grid size-6 -translate-1/2 place-items-center outline-none"
          >
            <span className="grid size-4.5 place-items-center rounded-full border border-line-strong bg-raised text-faint transition-transform group-hover:scale-125 group-hover:border-accent group-hover:bg-accent group-hover:text-white">
              <Plus className="size-3" />
            </span>
          </button>
        </EdgeLabelRenderer>
      )}
    </>
  );
}
