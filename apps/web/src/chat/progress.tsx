import type { Stage } from "@heddle/builder";
import { Check, Circle, X } from "lucide-react";
import type { ReactNode } from "react";
import { Spinner } from "@/ui/spinner";

const MARKS: Record<Stage["status"], ReactNode> = {
  pending: <Circle className="size-3.5 text-line-strong" />,
  running: <Spinner className="size-3.5 text-accent-text" />,
  done: <Check className="size-3.5 text-success" />,
  failed: <X className="size-3.5 text-danger" />,
};

const THINKING: Stage[] = [{ name: "converse", label: "Thinking", status: "running" }];

export function Progress({ stages }: { stages: Stage[] }): ReactNode {
  return (
    <ol aria-label="Progress" className="space-y-1.5 text-xs">
      {(stages.length > 0 ? stages : THINKING).map(({ name, label, status, detail }) => (
        <li key={name} className={`flex gap-2 [&>svg]:mt-px ${status === "running" ? "text-fg" : "text-muted"}`}>
          {MARKS[status]}
          <span className="min-w-0 wrap-anywhere">
            {label}
            <span className="sr-only">: {status}</span>
            {detail && <span className="text-faint"> · {detail}</span>}
          </span>
        </li>
      ))}
    </ol>
  );
}
