"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { type OperationOutput, useCan, useOperation, useOperationMutation } from "@/api";
import { Section } from "@/shell/page";
import { Field } from "@/ui/field";
import { FormCard } from "@/ui/form-card";
import { Select } from "@/ui/select";
import { Loaded } from "@/ui/states";
import { Checkbox } from "@/ui/toggles";

export function AlertsPage(): ReactNode {
  const settings = useOperation("alerts.settings", {});
  return (
    <Section
      title="Alerts"
      description="Failed runs and changes that break a workflow always show in the inbox, grouped."
    >
      <Loaded query={settings}>{(data) => <AlertsForm initial={data} />}</Loaded>
    </Section>
  );
}

function AlertsForm({ initial }: { initial: OperationOutput<"alerts.settings"> }): ReactNode {
  const [{ email, slackChannel }, setSettings] = useState(initial);
  const save = useOperationMutation("alerts.configure", {
    refresh: ["alerts"],
    done: "Alerts are saved.",
    inlineError: true,
  });
  const hasSlack = !!useOperation("connections.list", {}).data?.connections.some(({ app }) => app === "slack");
  const lookup = useOperation("catalog.lookup", { lookup: "slack.channel" }, { enabled: hasSlack });
  const found = lookup.data?.options ?? [];
  const channels = slackChannel && !found.some(({ id }) => id === slackChannel.id) ? [slackChannel, ...found] : found;
  const connect = (
    <Link href="/settings/connections?add=slack" prefetch={false} className="link">
      Connect Slack to choose one.
    </Link>
  );
  return (
    <FormCard
      readOnly={!useCan("workspace:write")}
      busy={save.isPending}
      error={save.error}
      onSubmit={() => save.mutate({ email, slackChannel })}
    >
      <Checkbox
        label="Email the workflow's owner"
        checked={email}
        onChange={(on) => setSettings({ email: on, slackChannel })}
      />
      <Field label="Also post to a Slack channel" hint={!hasSlack && connect} error={lookup.error?.message}>
        <Select
          className="max-w-xs"
          disabled={channels.length === 0}
          value={slackChannel?.id ?? ""}
          options={[
            { value: "", label: "No channel" },
            ...channels.map(({ id, name }) => ({ value: id, label: name })),
          ]}
          onChange={(id) => {
            const channel = channels.find((option) => option.id === id);
            setSettings({ email, slackChannel: channel ? { id, name: channel.name } : null });
          }}
        />
      </Field>
    </FormCard>
  );
}
