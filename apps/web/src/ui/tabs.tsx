import clsx from "clsx";
import { RadioGroup, Tabs as Radix } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";

type Choice<Value> = { value: Value; label: ReactNode; icon?: ReactNode };

const TRACK = "inline-flex shrink-0 gap-0.5 rounded-lg bg-hover p-0.5";
const THUMB =
  "flex h-7 items-center gap-1.5 rounded-md px-2.5 font-medium whitespace-nowrap text-muted hover:text-fg aria-checked:bg-surface aria-checked:text-fg aria-checked:shadow-card aria-selected:bg-surface aria-selected:text-fg aria-selected:shadow-card";

/** Holds a `TabList` and a `TabPanel` for each tab, at any depth. */
export const Tabs = Radix.Root;

export function TabList(props: { label: string; tabs: readonly Choice<string>[]; className?: string }): ReactNode {
  return (
    <Radix.List aria-label={props.label} className={clsx(TRACK, props.className)}>
      {props.tabs.map((tab) => (
        <Radix.Trigger key={tab.value} value={tab.value} className={THUMB}>
          {tab.icon}
          {tab.label}
        </Radix.Trigger>
      ))}
    </Radix.List>
  );
}

export function TabPanel({ className, ...props }: ComponentProps<typeof Radix.Content>): ReactNode {
  return <Radix.Content className={clsx("outline-none", className)} {...props} />;
}

type SegmentedProps<Value> = {
  label: string;
  value: Value;
  onChange(value: NoInfer<Value>): void;
  options: readonly Choice<Value>[];
  className?: string;
};

/** Looks like tabs, but only picks a value. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={props.label}
      value={props.value}
      onValueChange={(value) => props.onChange(value as Value)}
      className={clsx(TRACK, props.className)}
    >
      {props.options.map((option) => (
        <RadioGroup.Item key={option.value} value={option.value} className={THUMB}>
          {option.icon}
          {option.label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
