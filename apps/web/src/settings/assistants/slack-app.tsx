import { ExternalLink } from "lucide-react";
import type { ReactNode } from "react";
import { useCan, useOperation } from "@/api";
import { Section } from "@/shell/page";
import { buttonClass, ButtonLink } from "@/ui/button";
import { CopyBlock } from "@/ui/copy";
import { Disclosure } from "@/ui/disclosure";
import { Loaded } from "@/ui/states";
import { Steps } from "@/ui/steps";

export function SlackApp(): ReactNode {
  const canConnect = useCan("connections:write");
  return (
    <Section
      title="Heddle in Slack"
      description="Mention the app, or send it a direct message, to build in a thread. It knows a member by the email address on their Slack profile."
    >
      {canConnect ? <SetUp /> : <p className="card p-4 text-muted">An admin can add Heddle to your Slack.</p>}
    </Section>
  );
}

function SetUp(): ReactNode {
  const connections = useOperation("connections.list", {}).data?.connections;
  const slack = connections?.find(({ app, demo }) => app === "slack" && !demo);
  const app = useOperation("conversations.slackManifest", { connectionId: slack?.id }, { enabled: !!connections });
  return (
    <div className="card p-4">
      <Loaded query={app}>
        {({ manifest, createUrl }) => (
          <Steps>
            <>
              <p>Create the app in Slack, and install it to your Slack workspace.</p>
              <a href={createUrl} target="_blank" rel="noreferrer" className={buttonClass({ size: "sm" })}>
                Create the Slack app
                <ExternalLink className="size-3.5" />
              </a>
            </>
            <>
              <p>
                {slack ? "Slack is connected." : "Connect Slack here, with the app's bot token and signing secret."}
              </p>
              {!slack && (
                <ButtonLink href="/settings/connections?add=slack" size="sm">
                  Connect Slack
                </ButtonLink>
              )}
            </>
            <>
              <p>
                {slack ? "In" : "Come back for a second manifest. In"} the app's settings in Slack, paste it under App
                Manifest, so that messages and buttons reach Heddle.
              </p>
              {slack && (
                <Disclosure summary={<span className="font-medium">The manifest</span>}>
                  <CopyBlock text={manifest} label="Copy the manifest" />
                </Disclosure>
              )}
            </>
          </Steps>
        )}
      </Loaded>
    </div>
  );
}
