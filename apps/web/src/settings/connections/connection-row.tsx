import type { ReactNode } from "react";
import { api, refresh, useCan, useOperationMutation } from "@/api";
import { plural } from "@/lib/format";
import { AppIcon } from "@/ui/app-icon";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";
import { MenuItem, MenuSeparator, MoreMenu } from "@/ui/menu";
import { Row } from "@/ui/rows";
import { toast } from "@/ui/toast";
import { type Connection, CONNECTION_AFFECTS, type ConnectionType } from "./shapes";

const STATUS_BADGES: Record<Connection["status"], ReactNode> = {
  ready: <Badge tone="success">Connected</Badge>,
  "needs-sign-in": <Badge tone="warning">Needs sign-in</Badge>,
  failing: <Badge tone="danger">Failing</Badge>,
};

type Props = { connection: Connection; type: ConnectionType | undefined; hasSiblings: boolean; onEdit(): void };

export function ConnectionRow({ connection, type, hasSiblings, onEdit }: Props): ReactNode {
  const { id, app, connector, name, status, detail, isDefault, demo, oauth, usableBy, steps } = connection;
  const canWrite = useCan("connections:write");
  const confirm = useConfirm();
  const test = useOperationMutation("connections.test", {
    refresh: ["connections"],
    onSuccess: (result) => (result.ok ? toast.success : toast.error)(result.detail),
  });
  const signIn = useOperationMutation("connections.signIn", {
    onSuccess: ({ authorizeUrl }) => location.assign(authorizeUrl),
  });
  const update = useOperationMutation("connections.update", {
    refresh: CONNECTION_AFFECTS,
    done: "It is the default. A published workflow switches to it when it is next published.",
  });
  const disconnect = (): void =>
    confirm({
      title: `Disconnect “${name}”?`,
      description: "Its credentials are deleted. Workflows that use it fail until you connect it again.",
      action: "Disconnect",
      run: () => api("connections.delete", { id }).then(() => refresh(...CONNECTION_AFFECTS)),
    });
  const title =
    !type || type.source || demo || name.toLowerCase().includes(type.title.toLowerCase())
      ? name
      : `${type.title} · ${name}`;
  const facts = [
    detail,
    type?.source && plural(steps, "step"),
    usableBy && `Limited to ${plural(usableBy.length, "member")}`,
  ];
  return (
    <Row
      icon={<AppIcon app={app} connector={connector} />}
      title={title}
      badges={
        <>
          {demo && <Badge>Demo</Badge>}
          {isDefault && hasSiblings && <Badge tone="accent">Default</Badge>}
        </>
      }
      detail={facts.filter(Boolean).join(" · ")}
    >
      {STATUS_BADGES[status]}
      {canWrite && (
        <>
          {status === "needs-sign-in" && oauth ? (
            <Button size="sm" variant="primary" loading={signIn.isPending} onClick={() => signIn.mutate({ id })}>
              Sign in
            </Button>
          ) : (
            <Button size="sm" aria-label={`Test ${title}`} loading={test.isPending} onClick={() => test.mutate({ id })}>
              Test
            </Button>
          )}
          <MoreMenu label={`More for ${title}`}>
            <MenuItem onSelect={onEdit}>Settings and access</MenuItem>
            {oauth && <MenuItem onSelect={() => signIn.mutate({ id })}>Sign in again</MenuItem>}
            {!isDefault && (
              <MenuItem onSelect={() => update.mutate({ id, isDefault: true })}>Make it the default</MenuItem>
            )}
            <MenuSeparator />
            <MenuItem danger onSelect={disconnect}>
              Disconnect
            </MenuItem>
          </MoreMenu>
        </>
      )}
    </Row>
  );
}
