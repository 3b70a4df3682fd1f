"use client";

import { KeyRound, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useOperation } from "@/api";
import { formatRelative, plural } from "@/lib/format";
import { Section } from "@/shell/page";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { Row, Rows } from "@/ui/rows";
import { EmptyState, Loaded } from "@/ui/states";
import { NewKeyDialog } from "./new-key-dialog";
import { RevokeButton } from "./revoke-button";

export function KeysPage(): ReactNode {
  const list = useOperation("keys.list", {});
  const [creating, setCreating] = useState(false);
  const create = (
    <Button variant="primary" icon={<Plus />} onClick={() => setCreating(true)}>
      New key
    </Button>
  );
  const description = (
    <>
      For the command line, scripts and the{" "}
      <a href="/api/openapi.json" target="_blank" className="link">
        REST API
      </a>
      . A key can never do more than its owner.
    </>
  );
  return (
    <Section title="API keys" description={description} actions={create}>
      <Loaded query={list}>
        {({ keys }) => (
          <Rows empty={<EmptyState icon={<KeyRound />} title="No keys yet" />}>
            {keys.map(({ id, name, prefix, scopes, ownerName, expiresAt, lastUsedAt }) => {
              const expired = Date.parse(expiresAt) < list.dataUpdatedAt;
              const facts = [
                `${prefix}…`,
                ownerName,
                lastUsedAt ? `used ${formatRelative(lastUsedAt)}` : "never used",
                `${expired ? "expired" : "expires"} ${formatRelative(expiresAt)}`,
              ];
              const badge = expired ? (
                <Badge tone="warning">Expired</Badge>
              ) : (
                <Badge title={scopes.join("\n")}>{plural(scopes.length, "scope")}</Badge>
              );
              return (
                <Row key={id} title={name} badges={badge} detail={facts.join(" · ")}>
                  <RevokeButton id={id} name={name} />
                </Row>
              );
            })}
          </Rows>
        )}
      </Loaded>
      {creating && <NewKeyDialog onClose={() => setCreating(false)} />}
    </Section>
  );
}
