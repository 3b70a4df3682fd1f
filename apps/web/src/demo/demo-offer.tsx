import { Building2 } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useCan, useOperation, useOperationMutation } from "@/api";
import { Button } from "@/ui/button";

export const DEMO_AFFECTS = ["demo", "connections", "catalog", "templates", "desk"];

export function SwitchOnDemo({ primary }: { primary?: boolean }): ReactNode {
  const enable = useOperationMutation("demo.enable", { refresh: DEMO_AFFECTS, done: "The demo company is on." });
  if (!useCan("workspace:write")) return <p className="text-muted">Ask an admin to switch it on.</p>;
  return (
    <Button variant={primary ? "primary" : "secondary"} loading={enable.isPending} onClick={() => enable.mutate({})}>
      Switch on the demo company
    </Button>
  );
}

/** Shown while the workspace has nothing to act on. */
export function DemoOffer({ compact }: { compact?: boolean }): ReactNode {
  const connections = useOperation("connections.list", {}, { live: ["catalog"] }).data?.connections;
  if (!connections || connections.length > 0) return null;
  if (compact) {
    return (
      <div className="grid shrink-0 gap-2 border-b bg-subtle px-4 py-3 text-xs text-muted">
        <p>
          Nothing is connected yet.{" "}
          <Link href="/settings/connections" prefetch={false} className="link">
            Connect a system
          </Link>
          , or try a made-up one.
        </p>
        <SwitchOnDemo />
      </div>
    );
  }
  return (
    <div className="flex flex-wrap items-center gap-x-4 gap-y-3 rounded-lg border bg-subtle p-4">
      <span className="rounded-lg bg-accent-soft p-2 text-accent-text">
        <Building2 className="size-5" />
      </span>
      <div className="min-w-0 flex-1 basis-60">
        <p className="font-medium">Nothing is connected yet</p>
        <p className="text-muted">Try Heddle on a made-up company with its own Slack, mailbox and Salesforce.</p>
      </div>
      <SwitchOnDemo />
    </div>
  );
}
