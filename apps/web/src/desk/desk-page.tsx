"use client";

import type { ReactNode } from "react";
import { useCan, useOperation } from "@/api";
import { useQueryState } from "@/lib/use-query-state";
import { Page } from "@/shell/page";
import { Loaded } from "@/ui/states";
import { TabList, TabPanel, Tabs } from "@/ui/tabs";
import { Forms } from "./forms";
import { Requests } from "./requests";
import { Setup } from "./setup";

export function DeskPage(): ReactNode {
  const setup = useOperation("desk.setup", {});
  const [tab, setTab] = useQueryState("tab");
  const canManage = useCan("workspace:write");
  const tabs = [
    { value: "requests", label: "Requests" },
    { value: "forms", label: "Forms" },
    ...(canManage ? [{ value: "setup", label: "Teams and fields" }] : []),
  ];
  return (
    <Tabs value={tab || "requests"} onValueChange={setTab} className="h-full">
      <Page title="Service desk" nav={<TabList label="Service desk" tabs={tabs} />}>
        <TabPanel value="requests" className="m-0">
          <Loaded query={setup}>{(data) => <Requests setup={data} />}</Loaded>
        </TabPanel>
        <TabPanel value="forms" className="m-0">
          <Loaded query={setup}>{(data) => <Forms setup={data} canManage={canManage} />}</Loaded>
        </TabPanel>
        <TabPanel value="setup" className="space-y-8">
          <Loaded query={setup}>{(data) => <Setup setup={data} />}</Loaded>
        </TabPanel>
      </Page>
    </Tabs>
  );
}
