import type { ReactNode } from "react";

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return <kbd className="rounded border bg-subtle px-1 font-sans text-[11px] leading-4 text-muted">{children}</kbd>;
}
