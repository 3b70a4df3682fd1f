import Link from "next/link";
import type { ReactNode } from "react";
import { useSession } from "@/api";
import { CopyBlock } from "@/ui/copy";
import { Notice } from "@/ui/notice";
import { Steps } from "@/ui/steps";
import { TabList, TabPanel, Tabs } from "@/ui/tabs";

const TABS = [
  { value: "claude", label: "Claude" },
  { value: "chatgpt", label: "ChatGPT" },
  { value: "code", label: "Claude Code" },
  { value: "other", label: "Others" },
];

export function AssistantSteps(): ReactNode {
  const url = new URL("/mcp", useSession().publicUrl).href;
  const address = <CopyBlock text={url} label="Copy the address" />;
  const unreachable = !url.startsWith("https:") && (
    <Notice tone="warning">
      This assistant connects from its maker's servers, so Heddle needs a public https address. On your own machine, use
      Claude Code.
    </Notice>
  );
  return (
    <Tabs defaultValue="claude" className="flex flex-col items-start gap-4 *:[[role=tabpanel]]:w-full">
      <TabList label="Assistant" tabs={TABS} />
      <TabPanel value="claude" className="space-y-4">
        <Steps>
          <p>In Claude's settings, open Connectors and choose Add custom connector.</p>
          <>
            <p>Name it Heddle, and give it this address.</p>
            {address}
          </>
          <p>Choose Connect, sign in to Heddle and allow access. Then describe your chore in a chat.</p>
        </Steps>
        {unreachable}
      </TabPanel>
      <TabPanel value="chatgpt" className="space-y-4">
        <Steps>
          <p>In ChatGPT's settings, under Connectors and Advanced, turn on developer mode. Then create a connector.</p>
          <>
            <p>Name it Heddle, choose OAuth, and give it this address.</p>
            {address}
          </>
          <p>Sign in to Heddle and allow access. Then pick Heddle in a chat and describe your chore.</p>
        </Steps>
        {unreachable}
      </TabPanel>
      <TabPanel value="code">
        <Steps>
          <>
            <p>Run this in a terminal.</p>
            <CopyBlock text={`claude mcp add --transport http heddle ${url}`} label="Copy the command" />
          </>
          <p>In Claude Code, type /mcp, pick heddle and sign in.</p>
          <p>Describe your chore. The workflow shows on Home.</p>
        </Steps>
      </TabPanel>
      <TabPanel value="other">
        <Steps>
          <>
            <p>Add this address as an MCP server, over streamable HTTP.</p>
            {address}
          </>
          <p>
            Sign in when asked, or give it an{" "}
            <Link href="/settings/keys" prefetch={false} className="link">
              API key
            </Link>{" "}
            as its bearer token.
          </p>
        </Steps>
      </TabPanel>
    </Tabs>
  );
}
