import { callsScope, roundScope } from "@heddle/engine/journal/journal";
import { TRACED_ROUNDS } from "@heddle/engine/run/place";
import { TRIGGER_ID, type Trigger } from "@heddle/language";
import { Flag } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { lookOf, lookOfTrigger, NodeIcon } from "@/canvas/node-look";
import { formatDateTime, formatDuration, humanize, plural } from "@/lib/format";
import { Button } from "@/ui/button";
import { Loaded } from "@/ui/states";
import { SOURCE_LABELS } from "../status";
import { knownEventOf } from "../known-data";
import { DataBlock, EntryDetails } from "./entry-details";
import { RoundItem } from "./round-item";
import { RoundPicker } from "./round-picker";
import { type Entry, holds, roundIn, useRunView } from "./run-context";
import { EntryMark, TimelineRow } from "./timeline-row";

export function Timeline({ trigger, unreached }: { trigger: Trigger | null; unreached: boolean }): ReactNode {
  const { run, catalog, focusKey, focus } = useRunView();
  const look = lookOfTrigger(trigger, catalog);
  const open = focusKey === TRIGGER_ID;
  return (
    <div className="relative min-h-0 flex-1 p-2 md:overflow-y-auto">
      <h2 className="flex justify-between px-2 pt-1 pb-2 font-medium">
        Timeline
        <span role="status" className="text-xs leading-5 font-normal text-muted">
          {unreached && "The run has not reached that step."}
        </span>
      </h2>
      <TimelineRow
        icon={<NodeIcon look={look} />}
        text={look.text}
        note={`${SOURCE_LABELS[run.source]} · ${formatDateTime(run.createdAt)}`}
        open={open}
        focused={open}
        onToggle={() => focus(open ? null : { key: TRIGGER_ID, nodeId: TRIGGER_ID })}
      >
        <DataBlock title="Event" value={run.event} known={knownEventOf(catalog, trigger)} />
      </TimelineRow>
      <Level scope="" />
      {run.status === "succeeded" && run.output !== null && (
        <div className="flex gap-2.5 p-2">
          <span className="grid size-7 shrink-0 place-items-center rounded-[7px] bg-success-soft text-success">
            <Flag />
          </span>
          <DataBlock title="Result" value={run.output} />
        </div>
      )}
    </div>
  );
}

/** The entries at the top of a run, in one round of a loop, or made by one step. Further pages load when asked for. */
function Level({ scope, cursor }: { scope: string; cursor?: string }): ReactNode {
  const { run, focusKey } = useRunView();
  const [more, setMore] = useState(false);
  const page = useOperation(
    "runs.entries",
    { id: run.id, scope, cursor },
    { live: [`run:${run.id}`], keepPrevious: true },
  );
  const focusIsHere = focusKey !== TRIGGER_ID && focusKey !== scope && !!focusKey?.startsWith(scope);
  if (!more && focusIsHere && page.data?.nextCursor && !page.data.entries.some(({ key }) => holds(key, focusKey)))
    setMore(true);
  return (
    <Loaded query={page}>
      {({ entries, nextCursor }) => (
        <>
          {entries.length === 0 && scope !== "" && <p className="p-2 text-xs text-muted">No step ran here.</p>}
          {entries.map((entry) => (
            <EntryRow key={entry.key} entry={entry} />
          ))}
          {nextCursor && more && <Level scope={scope} cursor={nextCursor} />}
          {nextCursor && !more && (
            <Button size="sm" className="m-2" onClick={() => setMore(true)}>
              Show later steps
            </Button>
          )}
        </>
      )}
    </Loaded>
  );
}

function noteOf({ rounds, total, attempts, branch, status }: Entry): string | undefined {
  if (rounds !== null)
    return total !== null && total !== rounds ? `${rounds} of ${plural(total, "round")}` : plural(rounds, "round");
  if (branch !== null) return branch === 0 ? "Yes" : branch < 0 ? "No" : `No, so it took branch ${branch + 1}`;
  if (attempts.length > 1) return plural(attempts.length, "attempt");
  return status === "skipped" ? "Skipped" : undefined;
}

function EntryRow({ entry }: { entry: Entry }): ReactNode {
  const { catalog, nodes, focusKey, focus } = useRunView();
  const { key, nodeId, kind, step, startedAt, endedAt, rounds, hasCalls } = entry;
  const node = kind === "call" ? undefined : nodes.get(nodeId);
  const look = node ? lookOf(node, catalog) : { icon: step ?? "", caption: undefined, text: humanize(step ?? kind) };
  const took =
    endedAt && (step || rounds !== null) ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : undefined;
  const open = holds(key, focusKey);
  const parentKey = entry.scope.replace(/\.[^./]+\/$/, "");
  // Closing a step inside a loop leaves the loop open, at the same round.
  const close = (): void => focus(entry.scope ? { key: entry.scope, nodeId: parentKey.split("/").at(-1)! } : null);
  return (
    <TimelineRow
      icon={<NodeIcon look={look} />}
      text={look.text}
      note={[look.caption, noteOf(entry), took].filter(Boolean).join(" · ")}
      mark={<EntryMark status={entry.status} />}
      open={open}
      focused={key === focusKey}
      onToggle={open ? close : () => focus({ key, nodeId })}
    >
      <EntryDetails entry={entry} />
      {!!rounds && <Rounds loop={entry} count={rounds} />}
      {hasCalls && (
        <div className="rounded-lg border p-1">
          <Level scope={callsScope(key)} />
        </div>
      )}
    </TimelineRow>
  );
}

function Rounds({ loop, count }: { loop: Entry; count: number }): ReactNode {
  const { run, nodes, focusKey, focus } = useRunView();
  const failed = roundIn(loop.key, run.error?.key);
  const focused = roundIn(loop.key, focusKey);
  const round = focused ?? failed ?? 0;
  const scopeOf = (index: number): string => roundScope(loop.key, index);
  function turnTo(index: number): void {
    // The step that is open stays open in the next round.
    const within = focused === undefined ? "" : focusKey!.slice(scopeOf(focused).length);
    const last = within.split("/").at(-1)!;
    focus({ key: scopeOf(index) + within, nodeId: nodes.has(last) ? last : loop.nodeId });
  }
  return (
    <div className="-ml-6 rounded-lg border">
      <RoundPicker round={round} count={count} failed={failed} onChange={turnTo} />
      <RoundItem loop={loop} round={round} />
      <div className="p-1">
        <Level scope={scopeOf(round)} />
        {round >= TRACED_ROUNDS && (
          <p className="p-2 text-xs text-muted">
            After round {TRACED_ROUNDS}, steps and branches are kept, but not the values worked out between them.
          </p>
        )}
      </div>
    </div>
  );
}
