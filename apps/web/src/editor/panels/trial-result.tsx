import { describeFailure, findStep, type Json, labelled, labelledNode } from "@heddle/language";
import { positionsOf } from "@heddle/language/edits/positions";
import type { Known } from "@heddle/language/views/labels";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { lookOf, NodeIcon } from "@/canvas/node-look";
import { plural } from "@/lib/format";
import { knownDataOf, namesById } from "@/runs/known-data";
import { Button } from "@/ui/button";
import { Disclosure } from "@/ui/disclosure";
import { JsonView, KnownNames } from "@/ui/json-view";
import { Notice } from "@/ui/notice";
import { select } from "../state/selection";
import { isEditable, shownWorkflow, type Trial, useEditor, useEditorState } from "../state/store";
import { PanelSection } from "./frame";
import { KeepTestDialog } from "./saved-tests";

type Entry = Trial["result"]["entries"][number];

const SHOWN = 50;

export function TrialResult({ trial }: { trial: Trial }): ReactNode {
  const editor = useEditor();
  const editable = useEditorState(isEditable);
  const isStale = useEditorState((state) => shownWorkflow(state).steps !== trial.workflow.steps);
  const [keeping, setKeeping] = useState(false);
  const { error, calls, entries, output } = trial.result;
  const verdict = useRef<HTMLDivElement>(null);
  useEffect(() => void verdict.current?.scrollIntoView({ block: "nearest" }), [trial]);
  const writes = calls.filter(({ effect }) => effect !== "read").length;
  const catalog = useEditorState((state) => state.catalog);
  const culprit = error?.nodeId;
  const failed = culprit ? labelledNode(trial.workflow, catalog, culprit) : undefined;
  return (
    <PanelSection
      title={trial.real ? "Result, with real data" : "Result, with sample data"}
      aside={
        editable &&
        !isStale && (
          <Button size="sm" className="-my-1" onClick={() => setKeeping(true)}>
            Keep as a test
          </Button>
        )
      }
    >
      <div ref={verdict} role="status" className="scroll-my-12">
        {isStale ? (
          <Notice title="The workflow has changed since">Rehearse again to see what it does now.</Notice>
        ) : error ? (
          <Notice
            tone="danger"
            title="It would fail"
            action={
              culprit && (
                <Button size="sm" onClick={() => select(editor, culprit)}>
                  Show the step
                </Button>
              )
            }
          >
            {describeFailure(error.message, failed && { node: failed, catalog })}
            {!trial.real &&
              !trial.results?.["http.request"] &&
              entries.some(({ step, status }) => step === "http.request" && status === "succeeded") && (
                <p className="mt-1 text-muted">
                  A sample reply has no fields. Give it some under “The steps’ answers”.
                </p>
              )}
          </Notice>
        ) : (
          <Notice
            tone="success"
            title={writes > 0 ? `It would take ${plural(writes, "action")}` : "It would finish, and change nothing"}
          />
        )}
      </div>
      <Calls trial={trial} entries={entries.filter(({ step }) => step !== null)} />
      {output !== null && <Values title="It would finish with" value={output} />}
      {keeping && <KeepTestDialog trial={trial} onClose={() => setKeeping(false)} />}
    </PanelSection>
  );
}

/** What one step did in the last test. */
export function TrialCalls({ nodeId }: { nodeId: string }): ReactNode {
  const trial = useEditorState((state) => state.trial);
  const entries = trial?.result.entries.filter((entry) => entry.nodeId === nodeId && entry.step !== null) ?? [];
  if (!trial || entries.length === 0) return null;
  return (
    <PanelSection title="In the last test">
      <Calls trial={trial} entries={entries} />
    </PanelSection>
  );
}

function Calls({ trial, entries }: { trial: Trial; entries: Entry[] }): ReactNode {
  const catalog = useEditorState((state) => state.catalog);
  const names = useMemo(() => namesById(trial.workflow, catalog), [trial.workflow, catalog]);
  if (entries.length === 0) return null;
  return (
    <KnownNames value={names}>
      <ol aria-label="Calls" className="card divide-y">
        {entries.slice(0, SHOWN).map(({ key, nodeId, step, effect, input, output, error }, at) => {
          const { node } = positionsOf(labelled(trial.workflow, catalog)).get(nodeId)!;
          const isRead = effect === "read";
          const known = knownDataOf(catalog, step, input);
          const look = lookOf(node, catalog);
          const summary = (
            <>
              <NodeIcon look={look} size="sm" />
              <span className="line-clamp-2 font-medium">
                {node.kind === "step" && node.step === step ? look.text : findStep(catalog, step!)?.title}
              </span>
            </>
          );
          return (
            <li key={key} className="px-3 py-2">
              <Disclosure summary={summary} defaultOpen={at < 8 && (!isRead || entries.length === 1 || error !== null)}>
                <div className="space-y-2">
                  {error && <p className="wrap-anywhere text-danger">{describeFailure(error, { node, catalog })}</p>}
                  {input !== null && (
                    <Values title={isRead ? "Asked for" : "Would be sent"} value={input} known={known.input} />
                  )}
                  {isRead && output !== null && (
                    <Values title={trial.real ? "Answer" : "Sample answer"} value={output} known={known.output} />
                  )}
                </div>
              </Disclosure>
            </li>
          );
        })}
        {entries.length > SHOWN && (
          <li className="px-3 py-2 text-muted">And {plural(entries.length - SHOWN, "more call")}.</li>
        )}
      </ol>
    </KnownNames>
  );
}

function Values({ title, value, known }: { title: string; value: Json; known?: Known }): ReactNode {
  return (
    <div className="rounded-md bg-subtle px-2.5 py-1.5">
      <p className="text-xs leading-5 font-medium text-muted">{title}</p>
      <JsonView value={value} known={known} />
    </div>
  );
}
