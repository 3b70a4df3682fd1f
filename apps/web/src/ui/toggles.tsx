import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";

type Toggle<Tag extends "input" | "button"> = Omit<ComponentProps<Tag>, "onChange"> & {
  checked: boolean;
  onChange(checked: boolean): void;
};

/** With no `label`, give it an `aria-label`. */
export function Checkbox(props: Toggle<"input"> & { label?: ReactNode; hint?: ReactNode }): ReactNode {
  const { label, hint, onChange, className, ...rest } = props;
  const box = (
    <input
      type="checkbox"
      onChange={(event) => onChange(event.target.checked)}
      className={clsx("size-3.5 shrink-0 cursor-pointer accent-accent", label ? "mt-[3px]" : className)}
      {...rest}
    />
  );
  if (!label) return box;
  return (
    <label className={clsx("flex cursor-pointer items-start gap-2", className)}>
      {box}
      <span className="min-w-0 wrap-anywhere">
        {label}
        {hint && <span className="block text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}

export function Switch({ checked, onChange, className, ...rest }: Toggle<"button">): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      onClick={() => onChange(!checked)}
      className={clsx(
        "flex h-5 w-8.5 shrink-0 items-center rounded-full p-0.5 transition-colors disabled:opacity-50",
        checked ? "bg-accent" : "bg-line-strong",
        className,
      )}
      {...rest}
    >
      <span
        className={clsx("size-4 rounded-full bg-white shadow transition-transform", checked && "translate-x-3.5")}
      />
    </button>
  );
}
