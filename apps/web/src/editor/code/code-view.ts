import { acceptCompletion, autocompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text, Transaction } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import {
  checkSource,
  type Diagnostic,
  type Locations,
  mergeWorkflows,
  printWorkflow,
  sameData,
  scopeAt,
  TRIGGER_ID,
  type Workflow,
} from "@heddle/language";
import { positionsOf } from "@heddle/language/edits/positions";
import { needsMending } from "../state/checking";
import { commit } from "../state/history";
import { type Editor, isEditable, shownWorkflow } from "../state/store";
import { complete, type Surroundings } from "./completion";
import { look } from "./look";

const READ_DELAY_MS = 250;

export type CodeReport = { diagnostics: Diagnostic[]; readable: boolean };
export type CodeView = { goTo(line: number): void; destroy(): void };

type Listeners = { onReport(report: CodeReport): void; onCursor(nodeId: string | undefined): void };

/** The draft as editable code. Code that can be read goes into the draft, and a change from elsewhere comes back as code. */
export function createCodeView(parent: HTMLElement, editor: Editor, { onReport, onCursor }: Listeners): CodeView {
  const editable = isEditable(editor.getState());
  const resumed = editable ? editor.getState().unreadCode : undefined;
  /** The last tree that the text stood for. */
  let base = resumed?.base ?? shownWorkflow(editor.getState());
  let spans: Locations["nodes"] = new Map();
  let timer: ReturnType<typeof setTimeout> | undefined;

  const view = new EditorView({
    parent,
    doc: resumed?.text ?? printWorkflow(base),
    extensions: [
      look,
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      indentOnInput(),
      bracketMatching(),
      closeBrackets(),
      javascript({ typescript: true }),
      autocompletion({
        icons: false,
        override: [(context) => complete(context, surroundings(context.state.doc.lineAt(context.pos).number))],
      }),
      keymap.of([
        { key: "Tab", run: acceptCompletion },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        indentWithTab,
      ]),

      EditorState.readOnly.of(!editable),
      EditorView.contentAttributes.of({
        "aria-label": "Code",
        "aria-description": "Press Escape, then Tab, to leave.",
        tabindex: "0",
      }),
      EditorView.updateListener.of(({ docChanged, selectionSet, transactions, state }) => {
        if (selectionSet) onCursor(nodeAt(state.doc.lineAt(state.selection.main.head).number));
        if (!docChanged || transactions.some((change) => change.annotation(Transaction.remote))) return;
        clearTimeout(timer);
        timer = setTimeout(takeTyped, READ_DELAY_MS);
      }),
    ],
  });

  function nodeAt(line: number): string | undefined {
    return [...spans].findLast(([, span]) => span.line <= line && line <= span.endLine)?.[0];
  }

  /** The text may be ahead of the tree, so the nodes on both sides of the line are asked. */
  function surroundings(line: number): Surroundings {
    const { catalog } = editor.getState();
    const near = [
      [...spans].findLast(([, span]) => span.line <= line),
      [...spans].find(([, span]) => span.line > line),
    ];
    const names = near.flatMap((found) => (found ? scopeAt(base, catalog, found[0]) : []));
    const last = near[0] && positionsOf(base).get(near[0][0]);
    const probe = { id: "probe", kind: "return" } as const;
    const atEnd = last && !near[1] ? scopeAt({ ...base, steps: [...base.steps, probe] }, catalog, probe.id) : [];
    return {
      catalog,
      scope: [
        ...new Map(
          [...scopeAt(base, catalog, TRIGGER_ID), ...names, ...atEnd].map((entry) => [entry.name, entry]),
        ).values(),
      ],
    };
  }

  function read(wasTyped: boolean): void {
    const text = view.state.doc.toString();
    const { workflow, locations, ...checked } = checkSource(text, editor.getState().catalog, { previous: base });
    const diagnostics = checked.diagnostics.filter(needsMending);
    view.dispatch(
      setDiagnostics(
        view.state,
        diagnostics.map((found) => marker(found, view.state.doc)),
      ),
    );
    onReport({ diagnostics, readable: workflow !== null });
    if (workflow) spans = locations.nodes;
    if (!wasTyped) return;
    editor.setState({ unreadCode: workflow ? undefined : { text, base } });
    if (!workflow) return;
    const draft = editor.getState().workflow;
    const merged = mergeWorkflows(base, workflow, draft).workflow;
    if (!sameData(merged, draft)) commit(editor, merged, { key: "code" });
    base = workflow;
  }

  /** Until this is over, the text is ahead of the draft and must not be replaced by it. */
  function takeTyped(): void {
    clearTimeout(timer);
    read(true);
    timer = undefined;
    follow();
  }

  function follow(): void {
    const state = editor.getState();
    const workflow: Workflow = shownWorkflow(state);
    if (workflow === base || timer !== undefined || (editable && state.unreadCode)) return;
    const isSame = sameData(workflow, base);
    base = workflow;
    if (isSame) return;
    const insert = printWorkflow(workflow);
    const anchor = Math.min(view.state.selection.main.head, insert.length);
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert },
      selection: { anchor },
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
    read(false);
  }

  function goTo(line: number): void {
    const { from } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
  }

  read(false);
  const start = spans.get(editor.getState().selection[0] ?? "");
  if (start) goTo(start.line);
  const stop = editor.subscribe(follow);
  return {
    goTo(line) {
      goTo(line);
      view.focus();
    },
    destroy() {
      stop();
      if (timer !== undefined) takeTyped();
      view.destroy();
    },
  };
}

function marker(
  found: Diagnostic,
  doc: Text,
): { from: number; to: number; severity: Diagnostic["severity"]; message: string } {
  const offset = (line = 1, column = 1): number => {
    const { from, to } = doc.line(Math.max(1, Math.min(line, doc.lines)));
    return Math.min(from + column - 1, to);
  };
  const from = offset(found.line, found.column);
  // A whole block underlined would hide the problems inside it.
  const to = offset(found.line, found.endLine === found.line ? found.endColumn : Infinity);
  return { from, to: Math.max(from, to), severity: found.severity, message: found.message };
}
