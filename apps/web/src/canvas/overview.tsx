import { type Edge, type Node as FlowNode, useViewportStore, ViewportPortal } from "@xyflow/react";
import type { ReactNode } from "react";
import type { Tone } from "@/ui/badge";
import { useCanvas } from "./canvas-context";
import { selectModeOf, tagOf } from "./card";
import type { CardData, EdgeData } from "./flow-items";

const READABLE_FROM_ZOOM = 0.25;

const FILLS: Record<Tone, string> = {
  neutral: "fill-(--wire)",
  accent: "fill-accent/60",
  success: "fill-success/60",
  warning: "fill-warning/60",
  danger: "fill-danger/60",
};

/** From far off, text and buttons are specks, and there may be hundreds of them. */
export function useIsFarOff(): boolean {
  return useViewportStore(({ transform }) => transform[2] < READABLE_FROM_ZOOM);
}

/** The whole workflow as one plain picture, since an edit moves every node below it. */
export function Overview({ nodes, edges }: { nodes: FlowNode[]; edges: Edge[] }): ReactNode {
  const { select } = useCanvas();
  const lines = (lit: boolean): string =>
    edges.map(({ data }) => ((data as EdgeData).lit === lit ? (data as EdgeData).path : "")).join("");
  return (
    <ViewportPortal>
      <svg aria-hidden data-overview className="absolute size-px overflow-visible">
        <path d={lines(false)} strokeWidth={4} className="fill-none stroke-(--wire)" />
        <path d={lines(true)} strokeWidth={6} className="fill-none stroke-success" />
        {nodes.map(({ id, type, data, position, width, height }) => {
          if (type !== "card" && type !== "frame") return null;
          const box = { ...position, width, height, rx: 10 };
          if (type === "frame") return <rect key={id} {...box} className="fill-accent/10" />;
          const card = data as CardData;
          return (
            <rect
              key={id}
              {...box}
              data-card
              onClick={(event) => {
                // The pane would take it for a click on the background.
                event.stopPropagation();
                select(id, selectModeOf(event));
              }}
              className={`pointer-events-auto ${card.selected ? "fill-accent" : FILLS[tagOf(card)?.tone ?? "neutral"]}`}
            />
          );
        })}
      </svg>
    </ViewportPortal>
  );
}
