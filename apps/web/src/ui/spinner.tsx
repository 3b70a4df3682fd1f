import clsx from "clsx";
import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

export function Spinner({ className }: { className?: string }): ReactNode {
  return <LoaderCircle aria-hidden className={clsx("animate-spin", className)} />;
}
