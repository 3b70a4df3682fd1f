import { describeFailure } from "@heddle/language";
import { stringifyJson } from "@heddle/language/values/json";
import type { Known } from "@heddle/language/views/labels";
import type { ReactNode } from "react";
import { formatDateTime } from "@/lib/format";
import { ButtonLink } from "@/ui/button";
import { CopyButton } from "@/ui/copy";
import { JsonView } from "@/ui/json-view";
import { knownDataOf } from "../known-data";
import { type Entry, useRunView } from "./run-context";
import { Settle } from "./settle";

export function DataBlock({ title, value, known }: { title: string; value: unknown; known?: Known }): ReactNode {
  return (
    <div role="group" aria-label={title} className="min-w-0 flex-1 rounded-lg border bg-subtle pb-2">
      <div className="flex items-center justify-between pr-0.5 pl-3 text-xs font-medium">
        {title}
        <CopyButton
          label={`Copy the ${title.toLowerCase()}`}
          text={typeof value === "string" ? value : stringifyJson(value, 2)}
        />
      </div>
      <div className="px-3">
        <JsonView value={value} known={known} />
      </div>
    </div>
  );
}

export function EntryDetails({ entry }: { entry: Entry }): ReactNode {
  const { run, catalog, nodes } = useRunView();
  const node = nodes.get(entry.nodeId);
  const known = knownDataOf(catalog, entry.step, entry.input);
  const { step, status, input, output, error, attempts, until, omitted, reference, settledBy, startedAt, rounds } =
    entry;
  const facts = [
    rounds === null && `Began ${formatDateTime(startedAt)}.`,
    until && `Waits until ${formatDateTime(until)}.`,
    settledBy && `Settled by ${settledBy}.`,
    status === "unknown" && "It was sent, but the run stopped before the outcome was known.",
    omitted && "Its data is too large to show here.",
  ].filter(Boolean);
  const tone = status === "failed" ? "bg-danger-soft text-danger" : "bg-warning-soft text-warning";
  return (
    <>
      {error && !rounds && (
        <p className={`rounded-lg px-3 py-2 text-xs leading-5 whitespace-pre-wrap wrap-anywhere ${tone}`}>
          {describeFailure(error, node && { node, catalog })}
        </p>
      )}
      {status === "attention" && step && !run.finishedAt && <Settle entry={entry} />}
      {input !== null && <DataBlock title="Input" value={input} known={known.input} />}
      {(output !== null || (step && status === "succeeded" && !omitted)) && (
        <DataBlock title="Output" value={output} known={known.output} />
      )}
      {attempts.length > 1 && (
        <ol aria-label="Attempts" className="divide-y rounded-lg border text-xs">
          {attempts.map((attempt, index) => (
            <li key={index} className="px-3 py-1.5 wrap-anywhere">
              <p className="flex justify-between gap-2 font-medium">
                Attempt {index + 1}
                <span className="font-normal text-muted">{formatDateTime(attempt.startedAt)}</span>
              </p>
              <p className="line-clamp-3 text-muted">
                {attempt.error ?? (attempt.endedAt ? "It worked." : "No answer yet.")}
              </p>
            </li>
          ))}
        </ol>
      )}
      {step === "workflows.call" && reference && (
        <ButtonLink size="sm" href={`/run?id=${reference}`}>
          Open the run that it called
        </ButtonLink>
      )}
      {facts.length > 0 && <p className="text-xs text-muted">{facts.join(" ")}</p>}
    </>
  );
}
