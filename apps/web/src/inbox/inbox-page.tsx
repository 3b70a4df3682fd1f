"use client";

import { Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/api";
import { useCursor } from "@/lib/use-cursor";
import { useQueryState } from "@/lib/use-query-state";
import { Page, Section } from "@/shell/page";
import { Pager } from "@/ui/pager";
import { EmptyState, Loaded } from "@/ui/states";
import { Segmented } from "@/ui/tabs";
import { AlertCard } from "./alert-card";
import { ApprovalCard } from "./approval-card";

const VIEWS = [
  { value: "open", label: "Open" },
  { value: "done", label: "Done" },
];

export function InboxPage(): ReactNode {
  const [view, setView] = useQueryState("view");
  const done = view === "done";
  const live = { live: ["inbox"] };
  const { cursor, page, back, forward } = useCursor(view);
  const mine = useOperation("approvals.list", { status: "pending", mine: true, limit: 100 }, live);
  const all = useOperation("approvals.list", { status: done ? "closed" : "pending", cursor }, live);
  const alerts = useOperation("alerts.list", done ? { dismissed: true } : {}, live);
  const forYou = done ? [] : (mine.data?.approvals.filter(({ canDecide }) => canDecide) ?? []);
  const others = all.data?.approvals.filter(({ canDecide }) => !canDecide) ?? [];
  const next = all.data?.nextCursor;
  const unloaded = [mine, all, alerts].find(({ data }) => !data);
  return (
    <Page
      title="Inbox"
      width="narrow"
      actions={<Segmented label="Show" value={done ? "done" : "open"} options={VIEWS} onChange={setView} />}
    >
      <Loaded<unknown> query={unloaded ?? alerts}>
        {() => (
          <>
            {forYou.length + others.length + alerts.data!.alerts.length === 0 && (
              <EmptyState icon={<Inbox />} title={done ? "Nothing here yet" : "Nothing needs you"} className="py-28">
                {done
                  ? "Decided approvals and dismissed alerts are kept here."
                  : "Approvals and alerts show here as they come."}
              </EmptyState>
            )}
            {forYou.length > 0 && (
              <Section title="Waiting for you">
                {forYou.map((approval) => (
                  <ApprovalCard key={approval.id} approval={approval} />
                ))}
              </Section>
            )}
            {alerts.data!.alerts.length > 0 && (
              <Section title="Alerts">
                {alerts.data!.alerts.map((alert) => (
                  <AlertCard key={alert.id} alert={alert} dismissed={done} />
                ))}
              </Section>
            )}
            {others.length > 0 && (
              <Section title={done ? "Approvals" : "Waiting for others"}>
                {others.map((approval) => (
                  <ApprovalCard key={approval.id} approval={approval} />
                ))}
              </Section>
            )}
            <Pager label={`Approvals, page ${page}`} onPrevious={back} onNext={!!next && (() => forward(next))} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
