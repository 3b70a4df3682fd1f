import { getViewportForBounds, MiniMap, useReactFlow, useViewportStore, type Viewport } from "@xyflow/react";
import { Map as MapIcon, Maximize, Minus, Plus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { IconButton } from "@/ui/button";
import { boundsOf } from "./layout";
import { useIsFarOff } from "./overview";
import type { Scene } from "./scene";

export const MIN_ZOOM = 0.02;
const MARGIN = 40;
const READABLE_ZOOM = 0.7;
const NODES_THAT_NEED_A_MAP = 30;
const ROOM_FOR_A_MAP = 900;

/** The top of the workflow, with its whole width in view if that leaves it readable. */
export function openingViewport(scene: Scene, width: number): Viewport {
  const bounds = boundsOf(scene.boxes.values());
  const fit = (width - MARGIN) / bounds.width;
  const zoom = Math.max(READABLE_ZOOM, Math.min(1, fit));
  const centre = fit < READABLE_ZOOM ? 0 : bounds.x + bounds.width / 2;
  return { x: Math.round(width / 2 - centre * zoom), y: MARGIN + 20, zoom };
}

/** It goes by the scene, since React Flow holds no nodes while they are far off. */
export function useFitAll(scene: Scene): () => void {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  return () =>
    void flow.setViewport(getViewportForBounds(boundsOf(scene.boxes.values()), width, height, MIN_ZOOM, 1, MARGIN));
}

/** Keeps the picture centred as panels open and close, and keeps one node in view. */
export function FollowFocus({ scene, focusId }: { scene: Scene; focusId: string | undefined }): ReactNode {
  const flow = useReactFlow();
  const width = useViewportStore((state) => state.width);
  const height = useViewportStore((state) => state.height);
  const lastWidth = useRef(0);
  const box = focusId === undefined ? undefined : scene.boxes.get(focusId);

  useLayoutEffect(() => {
    const { x, y, zoom } = flow.getViewport();
    if (lastWidth.current && width)
      void flow.setViewport({ x: x + Math.round((width - lastWidth.current) / 2), y, zoom });
    lastWidth.current = width;
  }, [flow, width]);

  const reveal = useEffectEvent(() => {
    if (!box || !width) return;
    const { x, y, zoom } = flow.getViewport();
    const shift = (start: number, size: number, room: number, margin: number): number =>
      Math.round(Math.max(0, margin - start) || Math.min(0, room - margin - start - size));
    const dx = shift(x + box.x * zoom, box.width * zoom, width, MARGIN / 2);
    const dy = shift(y + box.y * zoom, box.height * zoom, height, box.y === 0 ? MARGIN : 2.5 * MARGIN);
    if (dx || dy) void flow.setViewport({ x: x + dx, y: y + dy, zoom });
  });
  useEffect(() => reveal(), [focusId, box?.x, box?.y, width]);
  return null;
}

export function ViewControls({ scene }: { scene: Scene }): ReactNode {
  const flow = useReactFlow();
  const [wanted, setWanted] = useState<boolean>();
  const fitAll = useFitAll(scene);
  const isFarOff = useIsFarOff();
  const hasRoom = useViewportStore(({ width }) => width >= ROOM_FOR_A_MAP);
  const showMap = wanted ?? (hasRoom && scene.nodes.length > NODES_THAT_NEED_A_MAP);
  return (
    <>
      {showMap && !isFarOff && (
        <MiniMap
          pannable
          ariaLabel="Map of the workflow"
          nodeColor={({ type }) => (type === "card" ? "var(--wire)" : "transparent")}
          nodeBorderRadius={12}
          bgColor="var(--raised)"
          maskColor="color-mix(in srgb, var(--hover) 60%, transparent)"
          maskStrokeColor="var(--accent)"
          onClick={(_, { x, y }) => void flow.setCenter(x, y, { zoom: flow.getZoom() })}
          style={{ width: 120, height: 150 }}
          className="right-3! bottom-13! m-0! overflow-hidden rounded-lg border shadow-card"
        />
      )}
      <div className="card absolute right-3 bottom-3 z-10 flex p-0.5">
        <IconButton size="sm" label="Zoom out" shortcut="−" onClick={() => flow.zoomOut()}>
          <Minus />
        </IconButton>
        <IconButton size="sm" label="Zoom in" shortcut="+" onClick={() => flow.zoomIn()}>
          <Plus />
        </IconButton>
        <IconButton size="sm" label="Fit to the screen" shortcut="0" onClick={fitAll}>
          <Maximize />
        </IconButton>
        <IconButton
          size="sm"
          label="Minimap"
          aria-pressed={showMap}
          disabled={isFarOff}
          onClick={() => setWanted(!showMap)}
        >
          <MapIcon />
        </IconButton>
      </div>
    </>
  );
}
