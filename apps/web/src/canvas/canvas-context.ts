import { createContext, use } from "react";
import type { CanvasEditing, SelectMode } from "./types";

/** What the parts of a canvas can ask of it. It keeps its identity, so they are not drawn again for it. */
export type CanvasActions = {
  select(id: string | null, mode?: SelectMode): void;
  toggleFold(id: string): void;
  /** The selection if it holds this node, else just the node. */
  groupOf(id: string): string[];
  editing?: CanvasEditing;
};

export const CanvasContext = createContext<CanvasActions | null>(null);

export function useCanvas(): CanvasActions {
  return use(CanvasContext)!;
}
