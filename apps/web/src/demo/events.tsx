import type { JsonObject } from "@heddle/language";
import { Zap } from "lucide-react";
import { type ReactNode, useState } from "react";
import { type OperationOutput, useCan, useOperationMutation } from "@/api";
import { Section } from "@/shell/page";
import { Button } from "@/ui/button";
import { FormDialog } from "@/ui/dialog";
import { LazySchemaForm } from "@/ui/lazy-schema-form";
import { toast } from "@/ui/toast";
import { LatestRuns } from "./latest-runs";

type DemoEvent = OperationOutput<"demo.status">["events"][number];

export function DemoEvents({ company, events }: { company: string; events: DemoEvent[] }): ReactNode {
  const [chosen, setChosen] = useState<DemoEvent>();
  const canFire = useCan("desk:write");
  return (
    <Section title={company} description="Make something happen there, and watch your published workflows respond.">
      <div className="flex flex-wrap gap-2">
        {events.map((event) => (
          <Button
            key={event.name}
            disabled={!canFire}
            icon={<Zap className="text-accent-text" />}
            onClick={() => setChosen(event)}
          >
            {event.title}
          </Button>
        ))}
      </div>
      <LatestRuns />
      {chosen && <FireDialog event={chosen} onClose={() => setChosen(undefined)} />}
    </Section>
  );
}

function FireDialog({ event, onClose }: { event: DemoEvent; onClose(): void }): ReactNode {
  const [input, setInput] = useState<JsonObject>({});
  const fire = useOperationMutation("demo.fire", {
    refresh: ["demo"],
    inlineError: true,
    onSuccess({ summary }) {
      toast.success(summary);
      onClose();
    },
  });
  return (
    <FormDialog
      title={event.title}
      description={event.description}
      action={event.title}
      error={fire.error}
      busy={fire.isPending}
      onClose={onClose}
      onSubmit={() => fire.mutate({ event: event.name, input })}
    >
      <LazySchemaForm schema={event.input} value={input} onChange={setInput} />
    </FormDialog>
  );
}
