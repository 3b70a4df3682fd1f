import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

type Props = { summary: ReactNode; defaultOpen?: boolean; className?: string; children: ReactNode };

/** Its content is only drawn while it is open. */
export function Disclosure({ summary, defaultOpen = false, className, children }: Props): ReactNode {
  const [open, setOpen] = useState(defaultOpen);
  return (
    <div className={className}>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full items-start gap-2 rounded-sm text-left"
      >
        <span className="flex min-w-0 flex-1 items-start gap-2 wrap-anywhere">{summary}</span>
        <ChevronRight className={clsx("mt-[3px] size-3.5 text-faint transition-transform", open && "rotate-90")} />
      </button>
      {open && <div className="mt-2">{children}</div>}
    </div>
  );
}
