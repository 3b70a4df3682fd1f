import { Children, type ReactNode } from "react";

/** Numbered instructions, one for each child. */
export function Steps({ children }: { children: ReactNode }): ReactNode {
  return (
    <ol className="space-y-3">
      {Children.toArray(children).map((step, index) => (
        <li key={index} className="flex gap-3">
          <span
            aria-hidden
            className="grid size-5 shrink-0 place-items-center rounded-full bg-hover text-xs font-medium text-muted"
          >
            {index + 1}
          </span>
          <div className="min-w-0 flex-1 space-y-2">{step}</div>
        </li>
      ))}
    </ol>
  );
}
