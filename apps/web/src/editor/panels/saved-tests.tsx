import type { ScriptedResult, WorkflowTest } from "@heddle/language";
import { CircleCheck, CircleDashed, CircleX, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { IconButton } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { ErrorNotice } from "@/ui/notice";
import { Checkbox } from "@/ui/toggles";
import { edit } from "../state/history";
import { isEditable, shownWorkflow, type Trial, useEditor, useEditorState } from "../state/store";
import { PanelSection } from "./frame";

export function SavedTests({ onOpen }: { onOpen(test: WorkflowTest): void }): ReactNode {
  const editor = useEditor();
  const workflow = useEditorState(shownWorkflow);
  const editable = useEditorState(isEditable);
  const { tests } = workflow;
  const { data, error } = useOperation("workflows.test", { workflow }, { enabled: tests.length > 0 });
  if (tests.length === 0) return null;
  return (
    <PanelSection title="Saved tests">
      <ErrorNotice error={error} />
      <ul className="card divide-y">
        {tests.map((test, at) => {
          const result = data?.tests[at];
          return (
            <li key={at} className="flex items-start gap-2 py-1.5 pr-1.5 pl-3">
              <span
                role="img"
                aria-label={!result ? "Not run yet" : result.passed ? "Passes" : "Fails"}
                className="mt-1.5"
              >
                {!result ? (
                  <CircleDashed className="text-faint" />
                ) : result.passed ? (
                  <CircleCheck className="text-success" />
                ) : (
                  <CircleX className="text-danger" />
                )}
              </span>
              <div className="min-w-0 flex-1 py-1 wrap-anywhere">
                <button type="button" onClick={() => onOpen(test)} className="rounded-sm text-left hover:underline">
                  {test.name}
                </button>
                {result && !result.passed && (
                  <>
                    <p className="line-clamp-5 text-xs text-danger">{result.problems.join(" ")}</p>
                    <p className="mt-1 text-xs text-muted">
                      If the workflow is right, open this test and keep it again.
                    </p>
                  </>
                )}
              </div>
              {editable && (
                <IconButton
                  size="sm"
                  label={`Delete the test “${test.name}”`}
                  onClick={() => edit(editor, [{ op: "update", workflow: { tests: tests.toSpliced(at, 1) } }])}
                >
                  <Trash2 className="size-3.5" />
                </IconButton>
              )}
            </li>
          );
        })}
      </ul>
    </PanelSection>
  );
}

/** The answers that were really read are kept with the test, so that it runs the same way with no system to ask. */
function testFrom({ trigger, results, now, real, result }: Trial, name: string, exact: boolean): WorkflowTest {
  const reads = real
    ? result.entries.filter(({ step, effect }) => step !== null && effect === "read" && !step.startsWith("wait."))
    : [];
  const answers = Array.from(
    Map.groupBy(reads, ({ step }) => step!),
    ([step, entries]) =>
      [step, entries.map(({ error, output }): ScriptedResult => (error ? { error } : { output }))] as const,
  );
  const scripted = { ...results, ...Object.fromEntries(answers) };
  const calls = result.calls
    .filter(({ effect }) => effect !== "read")
    .map(({ step, input }) => (exact ? { step, input } : { step }));
  const ending =
    result.status === "failed"
      ? { status: result.status }
      : exact && result.output !== null && { output: result.output };
  return {
    name,
    trigger,
    ...(Object.keys(scripted).length > 0 && { results: scripted }),
    now,
    expect: { ...ending, calls },
  };
}

export function KeepTestDialog({ trial, onClose }: { trial: Trial; onClose(): void }): ReactNode {
  const editor = useEditor();
  const tests = useEditorState(({ workflow }) => workflow.tests);
  const indexOf = (name: string): number => tests.findIndex((test) => test.name === name.trim());
  const [name, setName] = useState(indexOf(trial.source) < 0 ? "" : trial.source);
  const [exact, setExact] = useState(true);

  function keep(): void {
    const test = testFrom(trial, name.trim(), exact);
    edit(editor, [
      { op: "update", workflow: { tests: indexOf(name) < 0 ? [...tests, test] : tests.with(indexOf(name), test) } },
    ]);
    onClose();
  }

  return (
    <FormDialog
      title="Keep as a test"
      description={`The workflow can only be published while this event still leads to the same actions.${trial.real ? " The data that was read is stored with the test." : ""}`}
      action={indexOf(name) < 0 ? "Keep it" : "Replace it"}
      disabled={name.trim() === ""}
      onSubmit={keep}
      onClose={onClose}
    >
      <div className="space-y-4">
        <Field label="What it shows">
          <Input
            value={name}
            maxLength={200}
            placeholder="A large deal asks for approval"
            onChange={({ target }) => setName(target.value)}
          />
        </Field>
        <Checkbox label="Also check what is sent, word for word" checked={exact} onChange={setExact} />
      </div>
    </FormDialog>
  );
}
