import clsx from "clsx";
import { Search } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

export function Input({ className, ...props }: ComponentProps<"input">): ReactNode {
  return <input className={clsx("control h-8", className)} {...props} />;
}

/** Grows with its text. */
export function Textarea({ className, ...props }: ComponentProps<"textarea">): ReactNode {
  return <textarea className={clsx("control field-sizing-content max-h-72 min-h-16 py-1.5", className)} {...props} />;
}

export function SearchInput({ label, className, ...props }: ComponentProps<"input"> & { label: string }): ReactNode {
  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2 left-2.5 text-faint" />
      <Input type="search" aria-label={label} placeholder={label} className="pl-8" {...props} />
    </div>
  );
}
