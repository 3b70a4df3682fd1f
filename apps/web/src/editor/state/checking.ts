import { type Catalog, checkWorkflow, type Diagnostic, sameData, type Workflow } from "@heddle/language";
import { inPlainWords } from "./plain-findings";
import type { Editor } from "./store";

// Long enough for the edit to be painted first.
const CHECK_DELAY_MS = 80;

/** A name that is not looked up yet needs no mending: publishing looks it up. */
export function needsMending({ code, severity }: Diagnostic): boolean {
  return code !== "unresolved" || severity === "error";
}

function check(workflow: Workflow, catalog: Catalog): Diagnostic[] {
  return checkWorkflow(workflow, catalog, { publish: true, interactive: true }).filter(needsMending);
}

/** Keeps `diagnostics` up to date until the function that it gives is called. */
export function keepChecked(editor: Editor): () => void {
  function run(): void {
    const { workflow, catalog, diagnostics } = editor.getState();
    const found = check(workflow, catalog).map((one) => inPlainWords(one, workflow, catalog));
    editor.setState({ diagnostics: sameData(found, diagnostics) ? diagnostics : found, check });
  }
  let timer = setTimeout(run);
  const stop = editor.subscribe((state, before) => {
    if (state.workflow === before.workflow && state.catalog === before.catalog) return;
    clearTimeout(timer);
    timer = setTimeout(run, CHECK_DELAY_MS);
  });
  return () => {
    stop();
    clearTimeout(timer);
  };
}
