import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCount } from "@/lib/format";
import { IconButton } from "@/ui/button";
import { Input } from "@/ui/input";

/** Rounds count from 0 here, and from 1 on screen. */
type Props = { round: number; count: number; failed: number | undefined; onChange(round: number): void };

export function RoundPicker({ round, count, failed, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState<string>();
  return (
    <div className="flex flex-wrap items-center gap-x-2 rounded-t-lg border-b bg-subtle py-1 pr-1 pl-3 text-xs text-muted">
      <label className="flex items-center gap-2">
        Round
        <Input
          inputMode="numeric"
          className="h-6 w-16 px-1.5 text-xs tabular-nums"
          value={typed ?? round + 1}
          onBlur={() => setTyped(undefined)}
          onChange={({ target: { value } }) => {
            const wanted = parseInt(value.replace(/\D/g, ""));
            setTyped(value);
            if (wanted >= 1) onChange(Math.min(wanted, count) - 1);
          }}
        />
      </label>
      <span className="mr-auto">of {formatCount(count)}</span>
      {failed !== undefined && failed !== round && (
        <button type="button" className="link" onClick={() => onChange(failed)}>
          Where it stopped
        </button>
      )}
      <span className="flex">
        <IconButton size="sm" label="Previous round" disabled={round === 0} onClick={() => onChange(round - 1)}>
          <ChevronLeft />
        </IconButton>
        <IconButton size="sm" label="Next round" disabled={round >= count - 1} onClick={() => onChange(round + 1)}>
          <ChevronRight />
        </IconButton>
      </span>
    </div>
  );
}
