import { TRIGGER_ID } from "@heddle/language";
import { useReactFlow, useViewport, ViewportPortal } from "@xyflow/react";
import clsx from "clsx";
import { type ReactNode, type RefObject, useEffect, useEffectEvent } from "react";
import { createPortal } from "react-dom";
import { toast } from "@/ui/toast";
import { type Drag, type Gesture, useDrag } from "./drag";
import { boxBetween, cardsIn, type DropTarget, findDropTarget } from "./drop-target";
import { bottomOf } from "./edge-path";
import { overlaps } from "./layout";
import { NodeIcon } from "./node-look";
import type { Scene } from "./scene";
import type { CanvasEditing, Point } from "./types";

const PAN_MARGIN = 40;
const PAN_SPEED = 12;

/** Each place is checked once in a drag, however often the pointer crosses it. */
const refusals = new WeakMap<Gesture, Map<string, string | undefined>>();

type Props = { scene: Scene; editing: CanvasEditing; frame: RefObject<HTMLElement | null> };

/** Shows where a drag would land, or why it cannot, and carries it out. */
export function DragLayer({ scene, editing, frame }: Props): ReactNode {
  const flow = useReactFlow();
  const drag = useDrag();

  function targetOf({ gesture, point }: Drag): DropTarget | undefined {
    if (!frame.current || !overlaps(frame.current.getBoundingClientRect(), boxBetween(point, point))) return undefined;
    const target = findDropTarget(scene, gesture, flow.screenToFlowPosition(point));
    if (!target?.cargo || !target.place || target.refusal) return target;
    const known = refusals.get(gesture) ?? refusals.set(gesture, new Map()).get(gesture)!;
    if (!known.has(target.key)) known.set(target.key, editing.whyNot(target.cargo, target.place));
    return { ...target, refusal: known.get(target.key) };
  }

  const drop = useEffectEvent((dropped: Drag) => {
    if (dropped.gesture.kind === "marquee") {
      const area = boxBetween(flow.screenToFlowPosition(dropped.start), flow.screenToFlowPosition(dropped.point));
      editing.onSelectMany(cardsIn(scene, area).filter((id) => id !== TRIGGER_ID));
    }
    const { cargo, place, refusal } = targetOf(dropped) ?? {};
    if (refusal) toast.error(refusal);
    else if (place && cargo) editing.onDrop(cargo, place);
    else if (place) editing.onAdd(place, dropped.point);
  });
  useEffect(() => useDrag.subscribe((state) => state?.dropped && drop(state)), []);

  const pans = drag !== null && drag.gesture.kind !== "marquee";
  useEffect(() => {
    if (!pans) return;
    let request = requestAnimationFrame(function pan() {
      const point = useDrag.getState()?.point;
      const edge = frame.current?.getBoundingClientRect();
      const [dx, dy] = point && edge ? push(point, edge) : [0, 0];
      const { x, y, zoom } = flow.getViewport();
      if (dx || dy) void flow.setViewport({ x: x + dx, y: y + dy, zoom });
      request = requestAnimationFrame(pan);
    });
    return () => cancelAnimationFrame(request);
  }, [pans, flow, frame]);

  return drag && <DragMarks drag={drag} scene={scene} targetOf={targetOf} />;
}

function push({ x, y }: Point, edge: DOMRect): [number, number] {
  if (x < edge.left || x > edge.right) return [0, 0];
  const along = (at: number, low: number, high: number): number =>
    at < low + PAN_MARGIN ? PAN_SPEED : at > high - PAN_MARGIN ? -PAN_SPEED : 0;
  return [along(x, edge.left, edge.right), along(y, edge.top, edge.bottom)];
}

function DragMarks(props: { drag: Drag; scene: Scene; targetOf(drag: Drag): DropTarget | undefined }): ReactNode {
  const { drag, scene, targetOf } = props;
  const { gesture, start, point } = drag;
  const flow = useReactFlow();
  useViewport();
  const target = targetOf(drag);
  const colour = target?.refusal ? "text-danger" : "text-accent";
  const note = target?.refusal ?? target?.hint;
  const origin = gesture.kind === "wire" ? scene.boxes.get(gesture.from) : undefined;
  const from = origin && flow.flowToScreenPosition(bottomOf(origin));
  const count = gesture.kind === "carry" && "ids" in gesture.cargo ? gesture.cargo.ids.length : 1;

  const overlay = (
    <div className="pointer-events-none fixed inset-0 z-60">
      <svg className={clsx("size-full fill-none stroke-current", colour)}>
        {gesture.kind === "marquee" && <rect {...boxBetween(start, point)} rx={3} className="fill-accent/10" />}
        {from && (
          <path
            d={`M${from.x} ${from.y}C${from.x} ${from.y + 60} ${point.x} ${point.y - 60} ${point.x} ${point.y}`}
            strokeWidth={2}
          />
        )}
      </svg>
      <div
        className="absolute flex w-max max-w-72 flex-col items-start gap-1.5"
        style={{ left: point.x + 14, top: point.y + 14 }}
      >
        {gesture.kind === "carry" && (
          <div className="floating flex max-w-full items-center gap-2 py-1.5 pr-3 pl-1.5 font-medium">
            <NodeIcon look={gesture.look} size="sm" />
            <span className="truncate">{count > 1 ? `${count} steps` : gesture.look.text}</span>
          </div>
        )}
        {note && (
          <p
            role="status"
            className={clsx("floating px-2.5 py-1.5 text-xs", target?.refusal ? "text-danger" : "text-muted")}
          >
            {note}
          </p>
        )}
      </div>
    </div>
  );
  return (
    <>
      {createPortal(overlay, document.body)}
      {target?.at && (
        <ViewportPortal>
          <div
            className={clsx(
              "absolute z-10 h-1 w-56 -translate-1/2 rounded-full bg-current ring-4 ring-current/20",
              colour,
            )}
            style={{ left: target.at.x, top: target.at.y }}
          />
        </ViewportPortal>
      )}
    </>
  );
}
