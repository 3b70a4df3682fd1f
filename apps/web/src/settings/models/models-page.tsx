"use client";

import { Lightbulb } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan, useOperation, useOperationMutation } from "@/api";
import { formatCount, formatRelative, plural } from "@/lib/format";
import { Section } from "@/shell/page";
import { Field } from "@/ui/field";
import { FormCard } from "@/ui/form-card";
import { Input } from "@/ui/input";
import { Notice } from "@/ui/notice";
import { Row, Rows } from "@/ui/rows";
import { EmptyState, Loaded } from "@/ui/states";
import { ModelTest } from "./model-test";
import { type Models, ProviderForm } from "./provider-form";

const SOURCE_NOTES: Record<Models["source"], ReactNode> = {
  none: (
    <Notice title="No model is connected">
      The chat runs in guided mode, and AI steps run only in the demo company.
    </Notice>
  ),
  operator: (
    <Notice tone="accent" title="This server provides a model">
      Save your own key below to use that instead.
    </Notice>
  ),
  workspace: null,
};

export function ModelsPage(): ReactNode {
  const models = useOperation("models.get", {});
  const canWrite = useCan("workspace:write");
  return (
    <Loaded query={models}>
      {(data) => (
        <>
          <Section
            title="Models"
            description="A model builds workflows from a sentence. Heddle checks all that it writes."
          >
            {SOURCE_NOTES[data.source]}
            <ProviderForm key={data.source} models={data} readOnly={!canWrite} />
          </Section>
          {canWrite && data.source !== "none" && <ModelTest />}
          <Caps models={data} readOnly={!canWrite} />
          {canWrite && <Gaps />}
        </>
      )}
    </Loaded>
  );
}

function Caps({ models, readOnly }: { models: Models; readOnly: boolean }): ReactNode {
  const [caps, setCaps] = useState(models.caps);
  const save = useOperationMutation("models.setCaps", {
    refresh: ["models"],
    done: "The caps are saved.",
    inlineError: true,
  });
  const field = (key: keyof Models["caps"], label: string): ReactNode => (
    <Field label={label}>
      <Input
        type="number"
        min={1}
        placeholder="No cap"
        value={caps[key] ?? ""}
        onChange={(event) => setCaps({ ...caps, [key]: event.target.valueAsNumber || null })}
      />
    </Field>
  );
  return (
    <Section title="Caps" description={`${formatCount(models.usedThisMonth)} tokens used this month.`}>
      <FormCard
        readOnly={readOnly}
        action="Save caps"
        busy={save.isPending}
        error={save.error}
        onSubmit={() => save.mutate(caps)}
      >
        <div className="grid gap-4 sm:grid-cols-2">
          {field("tokensPerBuild", "Tokens for one build")}
          {field("tokensPerMonth", "Tokens a month")}
        </div>
      </FormCard>
    </Section>
  );
}

function Gaps(): ReactNode {
  const list = useOperation("conversations.gaps", {});
  return (
    <Section title="Missing capabilities" description="What people asked for that no connected system can do.">
      <Loaded query={list}>
        {({ gaps }) => (
          <Rows empty={<EmptyState icon={<Lightbulb />} title="Nothing has been missing so far" className="py-8" />}>
            {gaps.map(({ capability, request, count, lastAskedAt }) => (
              <Row key={capability} title={capability} detail={`“${request}”`}>
                <span className="text-xs text-muted">
                  {plural(count, "time")}, last {formatRelative(lastAskedAt)}
                </span>
              </Row>
            ))}
          </Rows>
        )}
      </Loaded>
    </Section>
  );
}
