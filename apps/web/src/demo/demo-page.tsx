"use client";

import { Building2 } from "lucide-react";
import type { ReactNode } from "react";
import { api, refresh, useCan, useOperation } from "@/api";
import { useQueryState } from "@/lib/use-query-state";
import { Page } from "@/shell/page";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";
import { EmptyState, Loaded } from "@/ui/states";
import { TabList, TabPanel, Tabs } from "@/ui/tabs";
import { Arrivals } from "./arrivals";
import { DEMO_AFFECTS, SwitchOnDemo } from "./demo-offer";
import { DemoEvents } from "./events";
import { Mailbox } from "./mailbox";
import { Records } from "./records";
import { DemoSlack } from "./slack";

const TABS = [
  { value: "slack", label: "Slack" },
  { value: "mailbox", label: "Mailbox" },
  { value: "arrivals", label: "All activity" },
  { value: "records", label: "Records" },
];

export function DemoPage(): ReactNode {
  const status = useOperation("demo.status", {}, { live: ["demo"] });
  const [tab, setTab] = useQueryState("tab");
  const canManage = useCan("workspace:write");
  const on = status.data?.enabled;
  return (
    <Page
      title="Demo company"
      width="wide"
      nav={on && <Badge tone="warning">Made-up data</Badge>}
      actions={on && canManage && <SwitchOff />}
    >
      <Loaded query={status}>
        {({ enabled, company, systems, events }) =>
          enabled ? (
            <>
              <DemoEvents company={company} events={events} />
              <Tabs value={tab || "slack"} onValueChange={setTab} className="space-y-3">
                <TabList label="The demo company's systems" tabs={TABS} />
                <TabPanel value="slack">
                  <DemoSlack />
                </TabPanel>
                <TabPanel value="mailbox">
                  <Mailbox />
                </TabPanel>
                <TabPanel value="arrivals">
                  <Arrivals />
                </TabPanel>
                <TabPanel value="records">
                  <Records systems={systems} />
                </TabPanel>
              </Tabs>
            </>
          ) : (
            <EmptyState
              icon={<Building2 />}
              title="Try workflows on a made-up company"
              action={<SwitchOnDemo primary />}
              className="py-28"
            >
              It has its own Slack, mailbox, Salesforce and more, all inside Heddle. Nothing that a workflow does there
              reaches a real person or system.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}

function SwitchOff(): ReactNode {
  const confirm = useConfirm();
  const ask = (): void =>
    confirm({
      title: "Switch off the demo company?",
      description: "Its connections are removed. Workflows that use them fail until you connect the real systems.",
      action: "Switch off",
      run: () => api("demo.disable", {}).then(() => refresh(...DEMO_AFFECTS)),
    });
  return (
    <Button variant="ghost" onClick={ask}>
      Switch off
    </Button>
  );
}
