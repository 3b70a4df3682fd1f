import { Activity } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/api";
import { AppIcon } from "@/ui/app-icon";
import { LinkedText } from "@/ui/linked-text";
import { EmptyState, Loaded } from "@/ui/states";
import { TimeAgo } from "@/ui/time";

export function Arrivals(): ReactNode {
  const list = useOperation("demo.arrivals", {}, { live: ["demo"] });
  return (
    <div className="card">
      <Loaded query={list}>
        {({ arrivals }) =>
          arrivals.length === 0 ? (
            <EmptyState icon={<Activity />} title="Nothing has arrived yet">
              Every change that a workflow makes in the demo company is listed here.
            </EmptyState>
          ) : (
            <ul className="divide-y">
              {arrivals.map(({ id, at, system, title, text }) => (
                <li key={id} className="flex gap-3 px-4 py-3">
                  <AppIcon app={system} className="mt-0.5" />
                  <div className="min-w-0 flex-1 wrap-anywhere">
                    <p className="font-medium">{title}</p>
                    <p className="line-clamp-6 whitespace-pre-wrap text-muted">
                      <LinkedText text={text} />
                    </p>
                  </div>
                  <TimeAgo time={at} className="shrink-0 text-xs text-faint" />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </div>
  );
}
