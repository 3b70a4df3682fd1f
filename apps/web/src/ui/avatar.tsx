import type { ReactNode } from "react";

export function Avatar({ name }: { name: string }): ReactNode {
  const initials = name
    .trim()
    .split(/\s+/, 2)
    .map((word) => Array.from(word)[0]);
  return (
    <span
      aria-hidden
      className="grid size-7 shrink-0 place-items-center rounded-full bg-accent-soft text-[11px] font-medium text-accent-text uppercase"
    >
      {initials.join("")}
    </span>
  );
}
