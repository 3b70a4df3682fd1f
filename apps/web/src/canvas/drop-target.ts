import type { Place } from "@heddle/language";
import type { Gesture } from "./drag";
import { slotPoint } from "./edge-path";
import { overlaps } from "./layout";
import type { Scene } from "./scene";
import type { Box, Cargo, Point } from "./types";

/** What letting go would do. With no cargo, it asks which step to add at the place. */
export type DropTarget = { key: string; cargo?: Cargo; place?: Place; at?: Point; hint?: string; refusal?: string };

const REACH = 170;
const AFTER_THE_END = "Nothing can come after a step that ends its path.";

/** `point` is on the canvas. */
export function findDropTarget(scene: Scene, gesture: Gesture, point: Point): DropTarget | undefined {
  if (gesture.kind === "wire") return wireTarget(scene, gesture.from, point);
  if (gesture.kind !== "carry") return undefined;
  const { cargo } = gesture;
  let nearest: DropTarget | undefined;
  let least = REACH;
  for (const edge of scene.edges) {
    if (!edge.place) continue;
    const at = slotPoint(edge, scene.boxes);
    const distance = Math.hypot(at.x - point.x, at.y - point.y);
    if (distance >= least) continue;
    least = distance;
    nearest = {
      key: edge.id,
      cargo,
      place: edge.place,
      at,
      refusal: edge.kind === "never" ? AFTER_THE_END : undefined,
    };
  }
  if (nearest || "ids" in cargo) return nearest;
  return { key: "loose", cargo, place: { parent: null, loose: true, index: 0 }, hint: "Leave it unconnected for now" };
}

function wireTarget(scene: Scene, from: string, point: Point): DropTarget | undefined {
  const [over] = cardsIn(scene, { ...point, width: 0, height: 0 });
  if (over === from) return undefined;
  const key = over ?? "new";
  const edge = scene.edges.find(({ source, place }) => source === from && place);
  if (!edge) return { key, refusal: "This step is not connected yet. Draw a wire to it first." };
  if (edge.kind === "never") return { key, refusal: AFTER_THE_END };
  if (!over) return { key, place: edge.place, hint: "Add a new step next" };
  if (scene.byId.get(over)!.role === "trigger")
    return { key, refusal: "Nothing can lead into the trigger: it always comes first." };
  if (edge.target === over) return { key, refusal: "These two are already connected." };
  const { x, y, width } = scene.boxes.get(over)!;
  return { key, cargo: { ids: [over] }, place: edge.place, at: { x: x + width / 2, y }, hint: "Run this step next" };
}

export function cardsIn({ nodes, boxes }: Scene, area: Box): string[] {
  return nodes
    .filter(({ id, role }) => (role === "node" || role === "trigger") && overlaps(boxes.get(id)!, area))
    .map(({ id }) => id);
}

export function boxBetween(a: Point, b: Point): Box {
  return { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y), width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}
