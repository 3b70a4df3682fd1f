import { type Catalog, labelled, type Workflow } from "@heddle/language";
import {
  Background,
  type Edge,
  type Node as FlowNode,
  ReactFlow,
  ReactFlowProvider,
  useReactFlow,
} from "@xyflow/react";
import "@xyflow/react/dist/base.css";
import {
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from "react";
import { type CanvasActions, CanvasContext } from "./canvas-context";
import { Card } from "./card";
import { overlayDiff } from "./diff-overlay";
import { beginDrag } from "./drag";
import { DragLayer } from "./drag-layer";
import { type CardData, createReuser, type LaneData, toFlowEdges, toFlowNodes } from "./flow-items";
import { NAVIGATION_KEYS, neighbourOf } from "./navigation";
import { Overview, useIsFarOff } from "./overview";
import { End, Frame, Join, Lane, Line, withHandles } from "./parts";
import { pathOfRun } from "./run-path";
import { buildScene } from "./scene";
import type { CanvasEditing, NodeProblem, NodeStatus, SelectMode } from "./types";
import { FollowFocus, MIN_ZOOM, openingViewport, useFitAll, ViewControls } from "./viewport";

export type { NodeStatus } from "./types";

export type WorkflowCanvasProps = {
  workflow: Workflow;
  catalog: Catalog;
  /** Draws what differs from this earlier tree. */
  before?: Workflow;
  /** By node id. What a run did not reach is dimmed. */
  statuses?: Record<string, NodeStatus>;
  problems?: ReadonlyMap<string, NodeProblem>;
  selectedId?: string | null;
  /** In place of `selectedId`, when there can be several. The last is kept in view. */
  selection?: readonly string[];
  onSelect?(id: string | null, mode: SelectMode): void;
  /** Without these, the canvas keeps its own folds. */
  folds?: { folded: ReadonlySet<string>; toggle(id: string): void };
  /** Without it, the canvas is read-only. */
  editing?: CanvasEditing;
};

const NODE_TYPES = {
  card: withHandles(Card),
  lane: withHandles(Lane),
  join: withHandles(Join),
  end: withHandles(End),
  frame: Frame,
};
const EDGE_TYPES = { line: Line };
const NOTHING: never[] = [];

/** Fills its parent. */
export function WorkflowCanvas(props: WorkflowCanvasProps): ReactNode {
  return (
    <ReactFlowProvider>
      <Canvas {...props} />
    </ReactFlowProvider>
  );
}

function Canvas(props: WorkflowCanvasProps): ReactNode {
  const { catalog, before, statuses, problems, selectedId, editing } = props;
  const flow = useReactFlow();
  const isFarOff = useIsFarOff();
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState<number>();
  const [ownFolds, setOwnFolds] = useState<ReadonlySet<string>>(new Set());
  const [reuse] = useState(() => ({ nodes: createReuser<FlowNode>(), edges: createReuser<Edge>() }));
  const folded = props.folds?.folded ?? ownFolds;

  const overlay = useMemo(() => before && overlayDiff(before, props.workflow), [before, props.workflow]);
  const workflow = labelled(overlay?.workflow ?? props.workflow, catalog);
  const marks = overlay?.marks;
  const selection = useMemo(() => props.selection ?? (selectedId ? [selectedId] : []), [props.selection, selectedId]);
  const scene = useMemo(() => buildScene(workflow, catalog, folded), [workflow, catalog, folded]);
  const reached = useMemo(() => statuses && pathOfRun(workflow, scene, statuses), [workflow, scene, statuses]);
  const edges = useMemo(() => reuse.edges(toFlowEdges(catalog, scene, reached)), [reuse, catalog, scene, reached]);
  const nodes = useMemo(
    () =>
      reuse.nodes(
        toFlowNodes(workflow, catalog, scene, { selection: new Set(selection), statuses, reached, problems, marks }),
      ),
    [reuse, workflow, catalog, scene, selection, statuses, reached, problems, marks],
  );

  const fitAll = useFitAll(scene);
  const latest = useRef({ ...props, selection });
  useLayoutEffect(() => {
    latest.current = { ...props, selection };
  });
  useLayoutEffect(() => setWidth(frame.current?.clientWidth), []);

  const actions = useMemo(
    (): CanvasActions => ({
      editing,
      select: (id, mode = "only") => latest.current.onSelect?.(id, mode),
      groupOf: (id) => (latest.current.selection.includes(id) ? [...latest.current.selection] : [id]),
      toggleFold(id) {
        if (latest.current.folds) latest.current.folds.toggle(id);
        else setOwnFolds((ids) => ids.symmetricDifference(new Set([id])));
      },
    }),
    [editing],
  );

  function onKeyDown(event: KeyboardEvent): void {
    const { key, shiftKey } = event;
    if (event.altKey || event.metaKey || event.ctrlKey) return;
    if (NAVIGATION_KEYS.has(key)) {
      const next = neighbourOf(scene, selection.at(-1), key, !!editing && !shiftKey);
      if (next) actions.select(next, shiftKey ? "extend" : "only");
    } else if (key === "+" || key === "=") void flow.zoomIn();
    else if (key === "-") void flow.zoomOut();
    else if (key === "0") fitAll();
    else return;
    event.preventDefault();
  }

  function onPointerDown(event: PointerEvent): void {
    if (!editing || !event.shiftKey || !(event.target as Element).matches(".react-flow__pane")) return;
    // Without the mouse events that would follow, the pane does not pan.
    event.preventDefault();
    frame.current?.focus();
    beginDrag(event, { kind: "marquee" });
  }

  const focusId = selection.at(-1) ?? marks?.keys().next().value;
  const spoken = nodes.find(({ id }) => id === selection.at(-1))?.data as Partial<CardData & LaneData> | undefined;
  return (
    <div
      ref={frame}
      role="application"
      aria-label="Canvas"
      aria-description="The arrow keys move between steps."
      tabIndex={0}
      data-canvas
      onKeyDown={onKeyDown}
      onPointerDownCapture={onPointerDown}
      // A card is not drawn once it is out of view, so the focus stays with the canvas itself.
      onFocus={({ target }) => target.tabIndex < 0 && frame.current?.focus({ preventScroll: true })}
      className="relative size-full bg-subtle outline-none [--wire:color-mix(in_srgb,var(--faint)_45%,var(--subtle))] [--xy-background-color:transparent] after:pointer-events-none after:absolute after:inset-0 after:ring-accent/40 after:ring-inset focus-visible:after:ring-1"
    >
      {width !== undefined && (
        <CanvasContext value={actions}>
          <ReactFlow
            nodes={isFarOff ? NOTHING : nodes}
            edges={isFarOff ? NOTHING : edges}
            nodeTypes={NODE_TYPES}
            edgeTypes={EDGE_TYPES}
            defaultViewport={openingViewport(scene, width)}
            onPaneClick={() => actions.select(null)}
            minZoom={MIN_ZOOM}
            maxZoom={1.5}
            onlyRenderVisibleElements
            panOnScroll
            zoomOnDoubleClick={false}
            nodesDraggable={false}
            nodesConnectable={false}
            nodesFocusable={false}
            edgesFocusable={false}
            elementsSelectable={false}
            disableKeyboardA11y
            deleteKeyCode={null}
            selectionKeyCode={null}
            multiSelectionKeyCode={null}
            panActivationKeyCode={null}
            attributionPosition="bottom-left"
            className="[&_.react-flow\_\_attribution]:bg-transparent! [&_.react-flow\_\_attribution_a]:text-faint!"
          >
            {isFarOff ? <Overview nodes={nodes} edges={edges} /> : <Background gap={20} size={1} color="var(--wire)" />}
            <FollowFocus scene={scene} focusId={focusId} />
            <ViewControls scene={scene} />
            {editing && <DragLayer scene={scene} editing={editing} frame={frame} />}
          </ReactFlow>
        </CanvasContext>
      )}
      <p aria-live="polite" className="sr-only">
        {spoken && `Selected: ${spoken.look?.text ?? spoken.text}. ${spoken.problem?.message ?? ""}`}
      </p>
    </div>
  );
}
