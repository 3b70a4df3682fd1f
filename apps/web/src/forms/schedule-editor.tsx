import {
  constantValue,
  describeSchedule,
  type JsonSchema,
  type ObjectExpression,
  type Schedule,
  toExpression,
} from "@heddle/language";
import { nextTicks } from "@heddle/language/schedule/ticks";
import clsx from "clsx";
import { CalendarClock } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Select } from "@/ui/select";
import { FormContext, useForm } from "./form-context";
import { FormField } from "./form-field";
import { cronOf, readRhythm, type Rhythm, type RhythmKind, withKind } from "./rhythm";
import { ValueField } from "./value-field";

const KINDS: { value: RhythmKind; label: string }[] = [
  { value: "daily", label: "Every day" },
  { value: "weekdays", label: "Every weekday" },
  { value: "weekly", label: "On chosen days of the week" },
  { value: "monthly", label: "Every month" },
  { value: "interval", label: "Every so often" },
  { value: "once", label: "Once" },
  { value: "cron", label: "By a cron line" },
];
const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const DATES = Array.from({ length: 31 }, (_, at) => ({ value: String(at + 1), label: `Day ${at + 1}` }));

export function ScheduleEditor({
  value,
  onChange,
}: {
  value: ObjectExpression;
  onChange(value: ObjectExpression): void;
}): ReactNode {
  const form = useForm();
  const schedule = (constantValue(value) ?? {}) as Schedule;
  const [typesCron, setTypesCron] = useState(false);
  const rhythm = readRhythm(schedule);
  const kind = typesCron && schedule.cron !== undefined ? "cron" : rhythm.kind;
  const change = (next: Schedule): void => onChange(toExpression({ ...schedule, ...next }));
  const changeRhythm = (next: Partial<Rhythm>): void => change({ cron: cronOf({ ...rhythm, ...next }) });

  function field(key: keyof Schedule, label: string, schema: JsonSchema, required = true): ReactNode {
    const given = schedule[key] === undefined ? undefined : toExpression(schedule[key]);
    return (
      <ValueField
        label={label}
        path={key}
        schema={schema}
        required={required}
        value={given}
        onChange={(next) => change({ [key]: constantValue(next) })}
      />
    );
  }

  function input(key: "cron" | "at" | "start", label: string, type: string, hint?: string): ReactNode {
    return (
      <FormField label={label} path={key} hint={hint} optional={key === "start"}>
        {({ id, describedBy, invalid }) => (
          <Input
            id={id}
            type={type}
            aria-describedby={describedBy}
            aria-invalid={invalid}
            value={schedule[key] ?? ""}
            onChange={({ target }) => change({ [key]: target.value || (key === "start" ? undefined : "") })}
          />
        )}
      </FormField>
    );
  }

  function pickKind(next: RhythmKind): void {
    setTypesCron(next === "cron");
    onChange(toExpression(withKind(schedule, next)));
  }

  return (
    <FormContext value={{ ...form, data: undefined }}>
      <div className="space-y-4">
        <Field label="Runs">
          <Select value={kind} options={KINDS} onChange={pickKind} />
        </Field>
        {kind === "weekly" && <Weekdays days={rhythm.days} onChange={(days) => changeRhythm({ days })} />}
        {kind === "monthly" && (
          <Field label="On" hint={rhythm.days[0]! > 28 && "Months without this day are skipped."}>
            <Select
              value={String(rhythm.days[0])}
              options={DATES}
              onChange={(date) => changeRhythm({ days: [Number(date)] })}
            />
          </Field>
        )}
        {kind === "interval" ? (
          field("every", "Every", { type: "string", format: "time-span" })
        ) : kind === "once" ? (
          input("at", "On", "datetime-local")
        ) : kind === "cron" ? (
          input("cron", "Cron line", "text", "Minute, hour, day, month and weekday, as in 0 8 * * 1-5.")
        ) : (
          <Field label="At">
            <Input
              type="time"
              value={rhythm.time}
              onChange={({ target }) => target.value && changeRhythm({ time: target.value })}
            />
          </Field>
        )}
        {field("timeZone", "Time zone", { type: "string", format: "time-zone" })}
        {(kind === "interval" || schedule.start !== undefined) && input("start", "Starting", "datetime-local")}
        {kind !== "once" && field("stopAfter", "Stop after this many runs", { type: "integer" }, false)}
        {!form.problems.some(({ severity }) => severity === "error") && <NextRuns schedule={schedule} />}
      </div>
    </FormContext>
  );
}

function Weekdays({ days, onChange }: { days: number[]; onChange(days: number[]): void }): ReactNode {
  return (
    <div role="group" aria-label="Days" className="flex gap-1">
      {WEEKDAYS.map((name, at) => {
        const day = (at + 1) % 7;
        const chosen = days.includes(day);
        const next = chosen ? days.filter((other) => other !== day) : [...days, day];
        return (
          <button
            key={name}
            type="button"
            aria-label={name}
            aria-pressed={chosen}
            onClick={() => next.length > 0 && onChange(next)}
            className={clsx(
              "h-8 flex-1 rounded-md border text-xs font-medium",
              chosen ? "border-accent bg-accent text-white" : "border-line-strong text-muted hover:bg-hover",
            )}
          >
            {name.slice(0, 3)}
          </button>
        );
      })}
    </div>
  );
}

function upcoming(schedule: Schedule): string[] {
  try {
    const format = new Intl.DateTimeFormat("en-GB", {
      dateStyle: "full",
      timeStyle: "short",
      timeZone: schedule.timeZone ?? "UTC",
    });
    return nextTicks(schedule, new Date(), 5).map((tick) => format.format(tick));
  } catch {
    // A cron line that is half typed gets here before the checker has seen it.
    return [];
  }
}

function NextRuns({ schedule }: { schedule: Schedule }): ReactNode {
  const runs = upcoming(schedule);
  return (
    <section aria-label="Next runs" className="rounded-lg bg-subtle p-3">
      <p className="flex gap-2 font-medium">
        <CalendarClock className="mt-0.5 text-muted" />
        {describeSchedule(schedule)}
      </p>
      <ol className="mt-1.5 space-y-0.5 pl-6 text-xs text-muted tabular-nums">
        {runs.map((run, at) => (
          <li key={at}>{run}</li>
        ))}
        {runs.length === 0 && <li>It has no runs ahead of it.</li>}
      </ol>
    </section>
  );
}
