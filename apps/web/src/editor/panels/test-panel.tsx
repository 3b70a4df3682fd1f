import { useMutation } from "@tanstack/react-query";
import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { api, useCan } from "@/api";
import { Button } from "@/ui/button";
import { Disclosure } from "@/ui/disclosure";
import { ErrorNotice } from "@/ui/notice";
import { Tooltip } from "@/ui/tooltip";
import { EventFields, EventSource, sampleEvent } from "../event-form";
import { type Example, shownWorkflow, useEditor, useEditorState } from "../state/store";
import { PanelFrame } from "./frame";
import { SavedTests } from "./saved-tests";
import { StepAnswers } from "./step-answers";
import { TrialResult } from "./trial-result";

export function TestPanel(): ReactNode {
  const editor = useEditor();
  const workflow = useEditorState(shownWorkflow);
  const catalog = useEditorState((state) => state.catalog);
  const chosen = useEditorState((state) => state.example);
  const trial = useEditorState((state) => state.trial);
  const canRead = useCan("workflows:write");
  const example = chosen ?? { source: "sample", trigger: sampleEvent(workflow, catalog) };
  const change = (next: Partial<Example>): void => editor.setState({ example: { ...example, ...next } });

  const run = useMutation({
    async mutationFn({ real, from }: { real: boolean; from: Example }) {
      const { trigger, results, now = new Date().toISOString() } = from;
      const result = await api(real ? "workflows.testRun" : "workflows.rehearse", { workflow, trigger, results, now });
      editor.setState({ trial: { ...from, now, workflow, real, result } });
    },
  });
  const isRunning = (real: boolean): boolean => run.isPending && run.variables.real === real;

  const footer = (
    <>
      <Tooltip side="top" content="Calls nothing outside. Steps answer with samples.">
        <Button
          variant="primary"
          className="flex-1"
          loading={isRunning(false)}
          onClick={() => run.mutate({ real: false, from: example })}
        >
          Rehearse
        </Button>
      </Tooltip>
      {canRead && (
        <Tooltip side="top" content="Really reads from your systems, and still changes and sends nothing.">
          <Button
            className="flex-1"
            loading={isRunning(true)}
            onClick={() => run.mutate({ real: true, from: example })}
          >
            Test with real data
          </Button>
        </Tooltip>
      )}
    </>
  );

  return (
    <PanelFrame icon={<FlaskConical className="text-muted" />} title="Test" footer={footer}>
      {!trial && (
        <p className="text-muted">See what the workflow would do with an event. Nothing is changed or sent.</p>
      )}
      <div className="space-y-3.5">
        <EventSource
          workflow={workflow}
          source={example.source}
          onChange={({ source, event }) =>
            editor.setState({
              example:
                source === "sample" && !example.results
                  ? undefined
                  : { source, trigger: event, results: example.results },
            })
          }
        />
        <Disclosure
          key={String(!trial)}
          defaultOpen={!trial}
          summary={<span className="font-medium text-muted">The event’s fields</span>}
        >
          <EventFields workflow={workflow} event={example.trigger} onChange={(trigger) => change({ trigger })} />
        </Disclosure>
        <StepAnswers workflow={workflow} results={example.results} onChange={(results) => change({ results })} />
      </div>
      <ErrorNotice error={run.error} />
      {trial && <TrialResult trial={trial} />}
      <SavedTests
        onOpen={({ name, trigger, results, now }) => {
          const from = { source: name, trigger, results, now };
          editor.setState({ example: from });
          run.mutate({ real: false, from });
        }}
      />
    </PanelFrame>
  );
}
