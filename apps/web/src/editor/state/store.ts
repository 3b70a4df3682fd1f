import type { Catalog, Conflict, Diagnostic, Json, Place, ScriptedResults, Workflow } from "@heddle/language";
import { createContext, use } from "react";
import { createStore, type StoreApi, useStore } from "zustand";
import type { OperationOutput } from "@/api";
import type { Point } from "@/canvas/types";
import { keepUnreadCode, recallUnreadCode, type UnreadCode } from "./unread-code";

export type Tab = "canvas" | "outline" | "code";
export type Panel = "test" | "problems" | "versions" | "settings";
type DialogName = "publish" | "run" | "commands" | "shortcuts";

/** The draft as the server has it. */
export type Saved = { workflow: Workflow; revision: number };
export type Clash = { base: Workflow; theirs: Saved; conflicts: Conflict[] };
/** Changes with the same key, made in quick succession, are undone as one. */
export type HistoryEntry = { before: Workflow; after: Workflow; selection: string[]; key?: string; at: number };
/** `source` says where the event came from. */
export type Example = { source: string; trigger: Json; results?: ScriptedResults; now?: string };
export type Trial = Example & { workflow: Workflow; real: boolean; result: OperationOutput<"workflows.rehearse"> };
/** With no place, a step goes after the selection. With no point, the picker opens beside the canvas's toolbar. */
export type Picking = { kind: "step" | "trigger"; place?: Place; point?: Point };

export type EditorState = {
  id: string;
  catalog: Catalog;
  canEdit: boolean;
  workflow: Workflow;
  diagnostics: Diagnostic[];
  /** Absent until the checker has been fetched and has first run. */
  check?(workflow: Workflow, catalog: Catalog): Diagnostic[];
  saved: Saved;
  saveError?: string;
  clash?: Clash;
  past: HistoryEntry[];
  future: HistoryEntry[];
  unreadCode?: UnreadCode;
  /** What the chat is building or proposing. */
  preview: Workflow | null;
  showsPreview: boolean;
  /** Ids of the graph's nodes: steps, the trigger, or a block's lane. */
  selection: string[];
  folded: ReadonlySet<string>;
  tab: Tab;
  chatOpen: boolean;
  /** Shown while nothing is selected. */
  panel?: Panel;
  dialog?: DialogName;
  picking?: Picking;
  menuAt?: Point;
  example?: Example;
  trial?: Trial;
};

export type Editor = StoreApi<EditorState>;

export function createEditor(start: Pick<EditorState, "id" | "catalog" | "canEdit" | "saved" | "chatOpen">): Editor {
  const editor = createStore<EditorState>(() => ({
    ...start,
    workflow: start.saved.workflow,
    diagnostics: [],
    unreadCode: start.canEdit ? recallUnreadCode(start.id) : undefined,
    past: [],
    future: [],
    preview: null,
    showsPreview: false,
    selection: [],
    folded: new Set(),
    tab: "canvas",
  }));
  // Not in an effect, which would end before the closing Code tab hands over its last keys.
  editor.subscribe(({ id, unreadCode }, before) => unreadCode !== before.unreadCode && keepUnreadCode(id, unreadCode));
  return editor;
}

export const EditorContext = createContext<Editor | null>(null);

export function useEditor(): Editor {
  return use(EditorContext)!;
}

export function useEditorState<Slice>(select: (state: EditorState) => Slice): Slice {
  return useStore(useEditor(), select);
}

/** What the tabs show: the chat's preview, or the draft. */
export function shownWorkflow({ workflow, preview, showsPreview }: EditorState): Workflow {
  return showsPreview && preview ? preview : workflow;
}

export function isEditable(state: EditorState): boolean {
  return state.canEdit && !(state.showsPreview && state.preview);
}
