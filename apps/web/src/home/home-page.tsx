"use client";

import { ArrowRight, Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { useCan, useOperation, useOperationMutation } from "@/api";
import { Composer } from "@/chat/composer";
import { useOpenConversation } from "@/chat/use-conversation";
import { DemoOffer } from "@/demo/demo-offer";
import { AssistantSteps } from "@/settings/assistants/assistant-steps";
import { Page, Section } from "@/shell/page";
import { TemplateCards } from "@/templates/template-cards";
import { AppIcon } from "@/ui/app-icon";
import { Button, ButtonLink } from "@/ui/button";
import { Dialog } from "@/ui/dialog";
import { WorkflowList } from "./workflow-list";

const FEATURED_TEMPLATES = 3;

export function HomePage(): ReactNode {
  const canBuild = useCan("workflows:write");
  return (
    <Page title="Home" actions={canBuild && <NewWorkflow />}>
      {canBuild && <Prompt />}
      {canBuild && <DemoOffer />}
      <WorkflowList />
      {canBuild && <FeaturedTemplates />}
    </Page>
  );
}

function NewWorkflow(): ReactNode {
  const router = useRouter();
  const create = useOperationMutation("workflows.create", { onSuccess: ({ id }) => router.push(`/workflow?id=${id}`) });
  return (
    <Button icon={<Plus />} loading={create.isPending || create.isSuccess} onClick={() => create.mutate({})}>
      New workflow
    </Button>
  );
}

function Prompt(): ReactNode {
  const [text, setText] = useState("");
  const [showingSteps, setShowingSteps] = useState(false);
  const { open, busy } = useOpenConversation();
  return (
    <section className="mx-auto max-w-2xl space-y-3 pt-4 text-center">
      <h2 className="pb-1 text-2xl font-semibold tracking-tight">What do you want to automate?</h2>
      <Composer
        large
        label="What do you want to automate?"
        placeholder="When a deal over $50,000 closes, ask for approval, then tell the sales channel"
        value={text}
        onChange={setText}
        loading={busy}
        onSend={(typed) => open({ text: typed })}
      />
      <Button
        variant="ghost"
        icon={<AppIcon app="mcp" size="sm" className="size-4! rounded" />}
        onClick={() => setShowingSteps(true)}
      >
        Build in Claude or ChatGPT instead
      </Button>
      <Dialog
        open={showingSteps}
        onClose={() => setShowingSteps(false)}
        size="md"
        title="Build in your own assistant"
        description="It gets the same checks and rehearsals, and can do no more than your role allows."
      >
        <AssistantSteps />
      </Dialog>
    </section>
  );
}

function FeaturedTemplates(): ReactNode {
  const templates = useOperation("templates.list", {}).data?.templates;
  if (!templates?.length) return null;
  const all = (
    <ButtonLink href="/templates" variant="ghost">
      All {templates.length} templates
      <ArrowRight />
    </ButtonLink>
  );
  return (
    <Section title="Start from a template" actions={all}>
      <TemplateCards brief templates={templates.slice(0, FEATURED_TEMPLATES)} />
    </Section>
  );
}
