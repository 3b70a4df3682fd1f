import { findStep, type JsonObject } from "@heddle/language";
import { type ReactNode, useState } from "react";
import { type OperationInput, useCan, useOperationMutation } from "@/api";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { Disclosure } from "@/ui/disclosure";
import { LazySchemaForm } from "@/ui/lazy-schema-form";
import { type Entry, useRunView } from "./run-context";

type Action = OperationInput<"runs.settle">["action"];

const ACTIONS: Record<Action, { label: string; effect: string }> = {
  done: { label: "It went through", effect: "The run goes on, and does not send it again." },
  retry: {
    label: "Send it again",
    effect: "Do this only if it is not in the other system, or it will be there twice.",
  },
  skip: { label: "Skip it", effect: "The run goes on without this step. Later steps get no result from it." },
  fail: {
    label: "Treat it as failed",
    effect: "The workflow's error path runs, if it has one. Otherwise the run fails.",
  },
};

export function Settle({ entry }: { entry: Entry }): ReactNode {
  const { run, catalog } = useRunView();
  const [action, setAction] = useState<Action>();
  const [output, setOutput] = useState<JsonObject>();
  const settle = useOperationMutation("runs.settle", {
    refresh: ["runs"],
    inlineError: true,
    onSuccess: () => setAction(undefined),
  });
  const result = entry.step ? findStep(catalog, entry.step)?.output : undefined;
  if (!useCan("runs:write")) return <p className="text-xs text-muted">A publisher or an admin can settle this.</p>;
  return (
    <div role="group" aria-label="Settle this step" className="flex flex-wrap gap-1.5">
      {Object.entries(ACTIONS).map(([name, { label }]) => (
        <Button key={name} size="sm" onClick={() => setAction(name as Action)}>
          {label}
        </Button>
      ))}
      {action && (
        <FormDialog
          title={`${ACTIONS[action].label}?`}
          description={ACTIONS[action].effect}
          action={ACTIONS[action].label}
          busy={settle.isPending}
          error={settle.error}
          onClose={() => setAction(undefined)}
          onSubmit={() =>
            settle.mutate({ id: run.id, key: entry.key, action, output: action === "done" ? output : undefined })
          }
        >
          {action === "done" && result?.properties && (
            <Disclosure summary={<span className="font-medium">Fill in its result, if later steps use it</span>}>
              <LazySchemaForm schema={{ ...result, required: [] }} value={output} onChange={setOutput} />
            </Disclosure>
          )}
        </FormDialog>
      )}
    </div>
  );
}
