import { sampleAnswer } from "@heddle/engine/rehearsal/sample";
import { findStep, isJsonObject, schemasFor, walkNodes } from "@heddle/language";
import type { Catalog, Json, JsonSchema, ScriptedResult, ScriptedResults, StepEntry, Workflow } from "@heddle/language";
import { ClipboardPaste } from "lucide-react";
import { type ReactNode, useState } from "react";
import { SchemaForm } from "@/forms/schema-form";
import { SampleDialog } from "@/forms/sample-dialog";
import { AppIcon } from "@/ui/app-icon";
import { Button } from "@/ui/button";
import { Disclosure } from "@/ui/disclosure";
import { Field } from "@/ui/field";
import { Select } from "@/ui/select";
import { useEditorState } from "../state/store";

const APPROVAL = "approval.request";
const HTTP = "http.request";

const DECISIONS = {
  approved: { approved: true, timedOut: false, by: "An approver", comment: null },
  rejected: { approved: false, timedOut: false, by: "An approver", comment: null },
  "left unanswered": { approved: false, timedOut: true, by: null, comment: null },
};
type Decision = keyof typeof DECISIONS;

const OUTCOMES = [
  { value: "sample", label: "Answers as usual" },
  { value: "output", label: "Answers with what I give" },
  { value: "error", label: "Fails" },
] as const;

/** Answers go by the kind of step. `schema` is absent when the steps of one kind answer in different shapes. */
type Kind = { entry: StepEntry; count: number; schema?: JsonSchema };

function kindsIn(workflow: Workflow, catalog: Catalog): Kind[] {
  const steps = walkNodes(workflow.steps).filter((node) => node.kind === "step");
  return [...Map.groupBy(steps, ({ step }) => step)].flatMap(([name, nodes]) => {
    const entry = findStep(catalog, name);
    if (!entry || name.startsWith("wait.")) return [];
    const schemas = new Set(nodes.map(({ input }) => schemasFor(catalog, entry, input).output));
    return { entry, count: nodes.length, schema: schemas.size === 1 ? [...schemas][0] : undefined };
  });
}

type Props = { workflow: Workflow; results?: ScriptedResults; onChange(results: ScriptedResults): void };

/** What approvals and other steps answer in a test, so that every path can be tried. */
export function StepAnswers({ workflow, results = {}, onChange }: Props): ReactNode {
  const catalog = useEditorState((state) => state.catalog);
  const kinds = kindsIn(workflow, catalog);
  const others = kinds.filter(({ entry }) => entry.name !== APPROVAL);
  const given = (step: string): ScriptedResult | undefined => [results[step] ?? []].flat()[0];
  const scripted = others.filter(({ entry }) => given(entry.name)).length;

  function set(step: string, result: ScriptedResult | undefined): void {
    const { [step]: _earlier, ...rest } = results;
    onChange(result ? { ...rest, [step]: result } : rest);
  }

  return (
    <>
      {others.length > 0 && (
        <Disclosure
          summary={
            <span className="font-medium text-muted">The steps’ answers{scripted > 0 && ` (${scripted} set)`}</span>
          }
        >
          <div data-own-undo className="space-y-4">
            {others.map((kind) => (
              <Answer
                key={kind.entry.name}
                {...kind}
                result={given(kind.entry.name)}
                onChange={(result) => set(kind.entry.name, result)}
              />
            ))}
          </div>
        </Disclosure>
      )}
      {others.length < kinds.length && (
        <Field label="Approvals are">
          <Select
            value={decisionIn(given(APPROVAL))}
            options={Object.keys(DECISIONS).map((value) => ({ value: value as Decision, label: value }))}
            onChange={(decision) => set(APPROVAL, { output: DECISIONS[decision] })}
          />
        </Field>
      )}
    </>
  );
}

function decisionIn(result: ScriptedResult | undefined): Decision {
  const output = result && "output" in result && isJsonObject(result.output) ? result.output : {};
  return output.timedOut ? "left unanswered" : output.approved === false ? "rejected" : "approved";
}

function Answer(
  props: Kind & { result?: ScriptedResult; onChange(result: ScriptedResult | undefined): void },
): ReactNode {
  const { entry, count, schema, result, onChange } = props;
  const [pasting, setPasting] = useState(false);
  const output = result && "output" in result ? result.output : undefined;
  const canAnswer = output !== undefined || (schema !== undefined && schema.type !== "null");

  function choose(outcome: (typeof OUTCOMES)[number]["value"]): void {
    if (outcome === "output") onChange({ output: sampleAnswer(entry.name, schema!) });
    else onChange(outcome === "error" ? { error: "This test made the step fail." } : undefined);
  }
  // What a service documents is its reply's body.
  const paste = (sample: Json): void =>
    onChange({ output: entry.name === HTTP && isJsonObject(output) ? { ...output, body: sample } : sample });

  return (
    <div role="group" aria-label={entry.title} className="space-y-2">
      <p className="flex items-center gap-2 font-medium">
        <AppIcon app={entry.name} size="sm" />
        <span className="truncate">{entry.title}</span>
        {count > 1 && <span className="shrink-0 text-xs font-normal text-faint">all {count}</span>}
      </p>
      <Select
        aria-label={`In the test, “${entry.title}”`}
        value={!result ? "sample" : output === undefined ? "error" : "output"}
        options={OUTCOMES.filter(({ value }) => value !== "output" || canAnswer)}
        onChange={choose}
      />
      {output !== undefined && (
        <div className="space-y-3 border-l pl-3">
          <Button size="sm" icon={<ClipboardPaste className="size-3.5" />} onClick={() => setPasting(true)}>
            Paste a reply
          </Button>
          <SchemaForm<Json>
            label="Answer"
            schema={schema ?? {}}
            value={output}
            onChange={(next) => onChange({ output: next })}
          />
        </div>
      )}
      {pasting && (
        <SampleDialog
          title="Paste a reply"
          description="Paste an example of what the other system answers. After a rehearsal, later steps can pick its fields."
          action="Use this reply"
          onSample={paste}
          onClose={() => setPasting(false)}
        />
      )}
    </div>
  );
}
