"use client";

import type { ReactNode } from "react";
import { useOperation } from "@/api";
import { formatRelative, plural } from "@/lib/format";
import { Section } from "@/shell/page";
import { Row, Rows } from "@/ui/rows";
import { RevokeButton } from "../keys/revoke-button";
import { AssistantSteps } from "./assistant-steps";
import { SlackApp } from "./slack-app";

export function AssistantsPage(): ReactNode {
  const grants = useOperation("keys.list", {}).data?.grants ?? [];
  return (
    <>
      <Section
        title="Your own assistant"
        description="It gets the same checks and rehearsals, and can do no more than your role allows."
      >
        <div className="card p-4">
          <AssistantSteps />
        </div>
      </Section>
      {grants.length > 0 && (
        <Section title="Assistants that are signed in">
          <Rows>
            {grants.map(({ id, clientName, scopes, ownerName, createdAt }) => (
              <Row
                key={id}
                title={clientName}
                detail={`For ${ownerName} · ${plural(scopes.length, "scope")} · allowed ${formatRelative(createdAt)}`}
              >
                <RevokeButton id={id} name={clientName} />
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <SlackApp />
    </>
  );
}
