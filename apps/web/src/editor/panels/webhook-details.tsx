import { sampleFor } from "@heddle/engine/rehearsal/sample";
import { isJsonObject, type Json, type JsonSchema, stringifyJson, toExpression, TRIGGER_ID } from "@heddle/language";
import { type ReactNode, useState } from "react";
import { api, type OperationOutput, refresh, useCan, useOperation } from "@/api";
import { inferShape } from "@/forms/infer-shape";
import { Button } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";
import { CopyBlock } from "@/ui/copy";
import { Disclosure } from "@/ui/disclosure";
import { ErrorNotice, Notice } from "@/ui/notice";
import { Skeleton } from "@/ui/states";
import { TimeAgo } from "@/ui/time";
import { Checkbox } from "@/ui/toggles";
import { edit } from "../state/history";
import { isEditable, useEditor, useEditorState } from "../state/store";
import { PanelSection } from "./frame";

type Details = OperationOutput<"triggers.get">;

function useDetails(): ReturnType<typeof useOperation<"triggers.get">> {
  const workflowId = useEditorState((state) => state.id);
  return useOperation("triggers.get", { workflowId }, { live: [`workflow:${workflowId}`] });
}

export function TriggerHealth(): ReactNode {
  const lastError = useDetails().data?.lastError;
  return (
    lastError && (
      <Notice tone="danger" title="The live trigger is failing">
        {lastError}
      </Notice>
    )
  );
}

const shellQuoted = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export function WebhookDetails({ event }: { event: JsonSchema }): ReactNode {
  const { data, error } = useDetails();
  const id = useEditorState((state) => state.id);
  const isPublished = typeof useOperation("workflows.get", { id }).data?.publishedVersion === "number";
  if (error) return <ErrorNotice error={error} />;
  if (!data) return <Skeleton className="h-24" />;
  if (!data.webhookUrl) return null;
  const sample = sampleFor(event);
  const body = stringifyJson((isJsonObject(sample) && sample.body) || {});
  const curl = `curl ${shellQuoted(data.webhookUrl)} -H 'Content-Type: application/json' -d ${shellQuoted(body)}`;
  return (
    <div className="space-y-5 border-t pt-4">
      <PanelSection title="Address">
        <CopyBlock text={data.webhookUrl} label="Copy the address" />
      </PanelSection>
      <PanelSection title="Try it from a terminal">
        <CopyBlock text={curl} label="Copy the command" className="max-h-40 overflow-y-auto" />
        <p className="text-xs text-muted">
          {isPublished
            ? "Each request starts a run of the live version."
            : "A request sent before you publish starts nothing. It shows up here, so that its fields can be learnt."}
        </p>
      </PanelSection>
      {data.refusals.length > 0 && <Refusals refusals={data.refusals} />}
      <Security signed={data.signed} />
    </div>
  );
}

function Refusals({ refusals }: Pick<Details, "refusals">): ReactNode {
  const editor = useEditor();
  const editable = useEditorState(isEditable);
  const learn = (sample: Json): boolean =>
    edit(editor, [
      { op: "update", id: TRIGGER_ID, input: ["body"], value: toExpression(inferShape([sample]) as Json) },
    ]);
  return (
    <PanelSection title="Requests that started no run">
      <ul className="card divide-y">
        {refusals.map(({ id, at, message, body }, index) => {
          const sample = typeof body === "object" && body !== null ? body : undefined;
          const summary = (
            <span>
              {message} <TimeAgo time={at} className="whitespace-nowrap text-faint" />
            </span>
          );
          return (
            <li key={id} className="px-3 py-2">
              <Disclosure summary={summary} defaultOpen={index === 0}>
                <pre className="line-clamp-6 rounded-md bg-subtle px-2 py-1 font-mono text-xs whitespace-pre-wrap wrap-anywhere">
                  {body === null ? "No body" : stringifyJson(body, 2)}
                </pre>
                {editable && sample !== undefined && (
                  <Button size="sm" className="mt-2" onClick={() => learn(sample)}>
                    Use its fields
                  </Button>
                )}
              </Disclosure>
            </li>
          );
        })}
      </ul>
    </PanelSection>
  );
}

function Security({ signed }: Pick<Details, "signed">): ReactNode {
  const workflowId = useEditorState((state) => state.id);
  const confirm = useConfirm();
  const [secret, setSecret] = useState<string | null>(null);
  if (!useCan("workflows:publish")) return null;

  function setSignature(required: boolean): void {
    confirm({
      title: required ? "Require a signature?" : "Stop requiring a signature?",
      description: required
        ? "From now on, a request that is not signed with the new secret is refused."
        : "From now on, anyone who has the address can start a run.",
      action: required ? "Require it" : "Stop requiring it",
      safe: required,
      async run() {
        setSecret((await api("triggers.setSignature", { workflowId, required })).secret);
        await refresh("triggers");
      },
    });
  }

  function rotate(): void {
    confirm({
      title: "Replace the address?",
      description: "The present address stops working at once. Every system that sends to it needs the new one.",
      action: "Replace it",
      run: () => api("triggers.rotate", { workflowId }).then(() => refresh("triggers")),
    });
  }

  return (
    <PanelSection title="Security">
      <Checkbox
        label="Require a signature"
        hint="The sender adds the header Heddle-Signature: sha256=, then the body’s HMAC in hex. GitHub’s own header works too."
        checked={signed}
        onChange={setSignature}
      />
      {secret && (
        <div className="space-y-1.5">
          <CopyBlock text={secret} label="Copy the secret" />
          <p className="text-xs text-warning">Copy this secret now. It is not shown again.</p>
        </div>
      )}
      <Button size="sm" onClick={rotate}>
        Replace the address
      </Button>
    </PanelSection>
  );
}
