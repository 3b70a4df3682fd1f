import type { ReactNode } from "react";
import { useOperationMutation } from "@/api";
import { formatDuration } from "@/lib/format";
import { Section } from "@/shell/page";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Row, Rows } from "@/ui/rows";
import { ROLE_LABELS } from "./provider-form";

export function ModelTest(): ReactNode {
  const test = useOperationMutation("models.test");
  const button = (
    <Button loading={test.isPending} onClick={() => test.mutate({})}>
      Test
    </Button>
  );
  return (
    <Section title="Try the models" description="Sends one small, real request to each saved model." actions={button}>
      <Rows>
        {test.data?.results.map(({ model, roles, ok, message, ms }) => (
          <Row key={model} title={model} detail={ok ? roles.map((role) => ROLE_LABELS[role]).join(", ") : message}>
            <Badge tone={ok ? "success" : "danger"}>{ok ? `Answered in ${formatDuration(ms)}` : "Failed"}</Badge>
          </Row>
        ))}
      </Rows>
    </Section>
  );
}
