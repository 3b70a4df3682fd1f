import type { Scene } from "./scene";

/** Up and down follow the reading order, so they reach everything. Left and right go to the nearest thing on that side. */
export function neighbourOf(
  scene: Scene,
  from: string | undefined,
  key: string,
  withLanes: boolean,
): string | undefined {
  const stops = scene.nodes
    .filter(({ role }) => role === "trigger" || role === "node" || (withLanes && role === "lane"))
    .map(({ id }) => id);
  const at = from === undefined ? -1 : stops.indexOf(from);
  if (key === "End") return stops.at(-1);
  if (key === "Home" || at < 0) return stops[0];
  if (key === "ArrowDown" || key === "ArrowUp") return stops[at + (key === "ArrowDown" ? 1 : -1)];

  const offsetTo = (id: string): { across: number; down: number } => {
    const [a, b] = [scene.boxes.get(stops[at]!)!, scene.boxes.get(id)!];
    const across = (b.x + b.width / 2 - a.x - a.width / 2) * (key === "ArrowRight" ? 1 : -1);
    return { across, down: Math.abs(b.y - a.y) };
  };
  const cost = (id: string): number => offsetTo(id).across + 4 * offsetTo(id).down;
  return stops.filter((id) => offsetTo(id).across > 1).toSorted((a, b) => cost(a) - cost(b))[0];
}

export const NAVIGATION_KEYS = new Set(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Home", "End"]);
