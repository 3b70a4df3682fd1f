import type { PointerEvent as ReactPointerEvent } from "react";
import { create } from "zustand";
import type { Look } from "./node-look";
import type { Cargo, Point } from "./types";

export type Gesture =
  | { kind: "carry"; cargo: Cargo; look: Look }
  /** From a card or lane, to the step that should come next. */
  | { kind: "wire"; from: string }
  | { kind: "marquee" };

/** Points are on the screen. */
export type Drag = { gesture: Gesture; start: Point; point: Point; dropped: boolean };

/** A drag can begin outside the canvas, in the palette, so it is not kept in the canvas's own state. */
export const useDrag = create<Drag | null>(() => null);

const THRESHOLD = 5;

/** Follows the pointer until it is let go. A press that barely moves stays a click, and Escape calls it off. */
export function beginDrag(down: ReactPointerEvent, gesture: Gesture): void {
  if (down.button !== 0 || down.pointerType === "touch") return;
  const start = { x: down.clientX, y: down.clientY };
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };

  function finish(dropped: boolean): void {
    listening.abort();
    const drag = useDrag.getState();
    if (!drag) return;
    if (dropped) useDrag.setState({ ...drag, dropped }, true);
    useDrag.setState(null, true);
    // Letting go over the element that was pressed would also count as a click on it.
    addEventListener("click", (click) => click.stopPropagation(), { capture: true, signal: AbortSignal.timeout(0) });
  }

  addEventListener(
    "pointermove",
    ({ clientX: x, clientY: y }) => {
      if (!useDrag.getState() && Math.hypot(x - start.x, y - start.y) < THRESHOLD) return;
      useDrag.setState({ gesture, start, point: { x, y }, dropped: false }, true);
    },
    options,
  );
  addEventListener("pointerup", () => finish(true), options);
  addEventListener("pointercancel", () => finish(false), options);
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      finish(false);
    },
    options,
  );
}
