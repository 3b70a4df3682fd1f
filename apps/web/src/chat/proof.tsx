import type { Backtest, RehearsalReport } from "@heddle/builder";
import { CircleCheck, CircleX } from "lucide-react";
import type { ReactNode } from "react";
import { formatCount, formatDateTime, formatRelative, plural } from "@/lib/format";
import { AppIcon } from "@/ui/app-icon";
import { Disclosure } from "@/ui/disclosure";
import { JsonView } from "@/ui/json-view";

function Calls({ calls }: { calls: RehearsalReport["calls"] }): ReactNode {
  if (calls.length === 0) return <p className="text-xs text-muted">Nothing would be sent or changed.</p>;
  return calls.map(({ step, text, input }, index) => (
    <div key={index} className="rounded-md bg-subtle p-2">
      <p className="mb-1 flex items-center gap-2 text-xs font-medium">
        <AppIcon app={step} size="sm" />
        {text}
      </p>
      <JsonView value={input} />
    </div>
  ));
}

export function Rehearsals({ rehearsals }: { rehearsals: RehearsalReport[] }): ReactNode {
  return rehearsals.map(({ name, passed, problems, event, calls }, index) => {
    const summary = (
      <>
        {passed ? <CircleCheck className="mt-0.5 text-success" /> : <CircleX className="mt-0.5 text-danger" />}
        <span className="sr-only">{passed ? "Passed:" : "Failed:"}</span>
        {name}
      </>
    );
    return (
      <Disclosure key={index} summary={summary} defaultOpen={!passed}>
        <div className="space-y-2">
          {problems.map((problem) => (
            <p key={problem} className="text-xs text-danger">
              {problem}
            </p>
          ))}
          <div className="rounded-md bg-subtle p-2">
            <p className="mb-1 text-xs font-medium">Example event</p>
            <JsonView value={event} />
          </div>
          <Calls calls={calls} />
        </div>
      </Disclosure>
    );
  });
}

export function BacktestReport({
  backtest: { events, fired, failed, since, samples },
}: {
  backtest: Backtest;
}): ReactNode {
  return (
    <>
      <p>
        It would have acted on {formatCount(fired)} of {plural(events, "event")} since {formatRelative(since)}.
        {failed > 0 && <span className="text-danger"> It would have failed on {formatCount(failed)}.</span>}
      </p>
      {samples.map(({ at, calls }, index) => (
        <Disclosure key={index} summary={<span className="text-muted">{formatDateTime(at)}</span>}>
          <div className="space-y-2">
            <Calls calls={calls} />
          </div>
        </Disclosure>
      ))}
    </>
  );
}
