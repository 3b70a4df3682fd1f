import { type ReactNode, useState } from "react";
import { type OperationOutput, useOperation } from "@/api";
import { formatCount, formatDuration } from "@/lib/format";
import { useNow } from "@/lib/use-now";
import { Section } from "@/shell/page";
import { ErrorNotice } from "@/ui/notice";
import { Skeleton } from "@/ui/states";
import { Segmented } from "@/ui/tabs";

type Bucket = OperationOutput<"runs.stats">["buckets"][number];

const HOUR_MS = 3_600_000;
const RANGES = {
  day: { label: "24 hours", hours: 24, buckets: 24 },
  week: { label: "7 days", hours: 168, buckets: 28 },
  month: { label: "30 days", hours: 720, buckets: 30 },
};
const RANGE_OPTIONS = Object.entries(RANGES).map(([value, { label }]) => ({
  value: value as keyof typeof RANGES,
  label,
}));
const moment = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

function sum(buckets: Bucket[], key: "total" | "failed"): number {
  return buckets.reduce((all, bucket) => all + bucket[key], 0);
}

/** The median of the buckets' own medians, each counted by its runs. */
function typical(buckets: Bucket[]): number | null {
  const timed = buckets.filter(({ typicalMs }) => typicalMs !== null).toSorted((a, b) => a.typicalMs! - b.typicalMs!);
  let left = timed.reduce((all, { succeeded }) => all + succeeded, 0) / 2;
  return timed.find(({ succeeded }) => (left -= succeeded) <= 0)?.typicalMs ?? null;
}

export function Charts({ workflowId }: { workflowId: string | undefined }): ReactNode {
  const [range, setRange] = useState<keyof typeof RANGES>("day");
  const { hours, buckets: count } = RANGES[range];
  const since = new Date(useNow(60_000) - hours * HOUR_MS).toISOString();
  const stats = useOperation(
    "runs.stats",
    { workflowId, since, buckets: count },
    { live: ["runs"], keepPrevious: true },
  );
  const buckets = stats.data?.buckets;
  return (
    <Section
      title={`The last ${RANGES[range].label}`}
      actions={<Segmented label="Period" value={range} options={RANGE_OPTIONS} onChange={setRange} />}
    >
      <ErrorNotice error={stats.error} />
      <div className="grid grid-cols-3 gap-2 sm:gap-3">
        {buckets ? (
          <>
            <Chart
              title="Runs"
              whole={sum(buckets, "total")}
              buckets={buckets}
              measure="total"
              format={formatCount}
              colour="bg-accent"
            />
            <Chart
              title="Failed"
              whole={sum(buckets, "failed")}
              buckets={buckets}
              measure="failed"
              format={formatCount}
              colour="bg-danger"
            />
            <Chart
              title="Typical duration"
              whole={typical(buckets)}
              buckets={buckets}
              measure="typicalMs"
              format={formatDuration}
              colour="bg-faint"
            />
          </>
        ) : (
          !stats.error && [0, 1, 2].map((key) => <Skeleton key={key} className="h-28 sm:h-36" />)
        )}
      </div>
    </Section>
  );
}

type ChartProps = {
  title: string;
  whole: number | null;
  buckets: Bucket[];
  measure: "total" | "failed" | "typicalMs";
  format(value: number): string;
  colour: string;
};

function Chart({ title, whole, buckets, measure, format, colour }: ChartProps): ReactNode {
  const [pointedAt, setPointedAt] = useState<number>();
  const pointed = pointedAt === undefined ? undefined : buckets[pointedAt];
  const value = pointed ? pointed[measure] : whole;
  const peak = Math.max(...buckets.map((bucket) => bucket[measure] ?? 0));
  return (
    <figure className="card flex h-28 min-w-0 flex-col p-2.5 sm:h-36 sm:p-3.5">
      <figcaption>
        <span className="flex justify-between gap-2 text-xs whitespace-nowrap text-muted">
          {title}
          {pointed && <span className="truncate">from {moment.format(new Date(pointed.at))}</span>}
        </span>
        <span className="block truncate text-base font-semibold sm:text-xl tabular-nums">
          {value === null ? "–" : format(value)}
        </span>
      </figcaption>
      <div
        role="img"
        aria-label={`${title} over time, at most ${format(peak)}`}
        className="mt-2 flex flex-1"
        onPointerLeave={() => setPointedAt(undefined)}
      >
        {buckets.map((bucket, index) => (
          <div key={index} className="flex flex-1 items-end sm:px-px" onPointerEnter={() => setPointedAt(index)}>
            <div
              style={{ height: `${(100 * (bucket[measure] ?? 0)) / (peak || 1)}%` }}
              className={`min-h-0.5 w-full rounded-xs ${bucket[measure] ? colour : "bg-line"} ${pointed === bucket ? "" : "opacity-75"}`}
            />
          </div>
        ))}
      </div>
    </figure>
  );
}
