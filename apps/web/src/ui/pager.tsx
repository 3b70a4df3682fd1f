import clsx from "clsx";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./button";

type Turn = (() => void) | false | undefined;

/** Shows nothing when there is only one page. */
export function Pager(props: { label: ReactNode; onPrevious: Turn; onNext: Turn; className?: string }): ReactNode {
  const { label, onPrevious, onNext, className } = props;
  if (!onPrevious && !onNext) return null;
  return (
    <div className={clsx("flex items-center gap-1 border-t py-1.5 pr-3 pl-4 text-xs text-muted", className)}>
      <span className="mr-auto">{label}</span>
      <IconButton size="sm" label="Previous page" disabled={!onPrevious} onClick={onPrevious || undefined}>
        <ChevronLeft />
      </IconButton>
      <IconButton size="sm" label="Next page" disabled={!onNext} onClick={onNext || undefined}>
        <ChevronRight />
      </IconButton>
    </div>
  );
}
