"use client";

import { Plug, RefreshCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useCan, useOperation, useOperationMutation } from "@/api";
import { useQueryState } from "@/lib/use-query-state";
import { Section } from "@/shell/page";
import { AppIcon } from "@/ui/app-icon";
import { Button } from "@/ui/button";
import { Rows } from "@/ui/rows";
import { EmptyState, Loaded } from "@/ui/states";
import { toast } from "@/ui/toast";
import { ConnectionDialog } from "./connection-dialog";
import { ConnectionRow } from "./connection-row";
import { FinishSignIn } from "./finish-sign-in";
import { CONNECTION_AFFECTS } from "./shapes";

export function ConnectionsPage(): ReactNode {
  const list = useOperation("connections.list", {}, { live: ["catalog"] });
  const types = useOperation("connections.types", {}, { staleTime: Infinity });
  const canWrite = useCan("connections:write");
  const [adding, setAdding] = useQueryState("add");
  const [editingId, setEditingId] = useState<string>();
  const editing = list.data?.connections.find(({ id }) => id === editingId);
  const type = types.data?.types.find(({ connector }) => connector === (editing?.connector ?? adding));
  function close(): void {
    setAdding("");
    setEditingId(undefined);
  }
  return (
    <>
      <FinishSignIn />
      <Section
        title="Connections"
        description="The systems that your workflows can reach."
        actions={canWrite && !!list.data?.connections.length && <RefreshCatalog />}
      >
        <Loaded query={list}>
          {({ connections }) => (
            <Rows
              empty={
                <EmptyState icon={<Plug />} title="Nothing is connected yet">
                  {canWrite
                    ? "Pick a system below. Heddle tests it, then learns its fields and options."
                    : "Ask an admin to connect a system."}
                </EmptyState>
              }
            >
              {connections
                .toSorted((a, b) => Number(a.demo) - Number(b.demo))
                .map((connection) => (
                  <ConnectionRow
                    key={connection.id}
                    connection={connection}
                    type={types.data?.types.find(({ connector }) => connector === connection.connector)}
                    hasSiblings={connections.some((other) => other !== connection && other.app === connection.app)}
                    onEdit={() => setEditingId(connection.id)}
                  />
                ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      {canWrite && (
        <Section title="Add a connection">
          <Loaded query={types}>
            {(data) => (
              <ul className="grid gap-2 sm:grid-cols-2">
                {data.types.map(({ connector, title, description }) => (
                  <li key={connector} className="flex min-w-0">
                    <button
                      type="button"
                      onClick={() => setAdding(connector)}
                      className="card flex w-full gap-3 p-3 text-left transition-colors hover:border-accent"
                    >
                      <AppIcon app={connector} className="mt-0.5" />
                      <span className="min-w-0">
                        <span className="block font-medium">{title}</span>
                        <span className="line-clamp-2 text-xs text-muted">{description}</span>
                      </span>
                    </button>
                  </li>
                ))}
              </ul>
            )}
          </Loaded>
        </Section>
      )}
      {canWrite && type && (
        <ConnectionDialog type={type} connection={editing} redirectUrl={types.data!.redirectUrl} onClose={close} />
      )}
    </>
  );
}

function RefreshCatalog(): ReactNode {
  const refresh = useOperationMutation("catalog.refresh", {
    refresh: CONNECTION_AFFECTS,
    onSuccess({ failures }) {
      for (const { connection, message } of failures) toast.error(`${connection}: ${message}`);
      if (failures.length === 0) toast.success("Fields, options and tools are up to date.");
    },
  });
  return (
    <Button icon={<RefreshCw />} loading={refresh.isPending} onClick={() => refresh.mutate({})}>
      Check for changes
    </Button>
  );
}
