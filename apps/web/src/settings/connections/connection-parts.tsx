import type { ReactNode } from "react";
import { api, refresh, useOperation } from "@/api";
import { plural } from "@/lib/format";
import { useConfirm } from "@/ui/confirm";
import { CopyBlock } from "@/ui/copy";
import { Disclosure } from "@/ui/disclosure";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { Segmented } from "@/ui/tabs";
import { Checkbox } from "@/ui/toggles";
import type { Connection } from "./shapes";

type Access = Pick<Connection, "usableBy" | "callsPerMinute">;

const AUDIENCES = [
  { value: "everyone", label: "Every member" },
  { value: "chosen", label: "Chosen members" },
];

export function AccessFields({ value, onChange }: { value: Access; onChange(value: Access): void }): ReactNode {
  const { usableBy, callsPerMinute } = value;
  const members = useOperation("members.list", {}).data?.members;
  return (
    <div className="space-y-4 pt-1">
      <Segmented
        label="Who may use it"
        options={AUDIENCES}
        value={usableBy ? "chosen" : "everyone"}
        onChange={(audience) => onChange({ ...value, usableBy: audience === "chosen" ? [] : null })}
      />
      {usableBy && (
        <div className="max-h-44 space-y-2 overflow-y-auto">
          {members?.map(({ userId, name, email }) => (
            <Checkbox
              key={userId}
              label={name}
              hint={email}
              checked={usableBy.includes(userId)}
              onChange={(on) =>
                onChange({ ...value, usableBy: on ? [...usableBy, userId] : usableBy.filter((id) => id !== userId) })
              }
            />
          ))}
        </div>
      )}
      <Field label="Calls a minute, at most" hint="Steps wait their turn beyond this. Leave it empty for no limit.">
        <Input
          type="number"
          min={1}
          className="w-32"
          value={callsPerMinute ?? ""}
          onChange={(event) => onChange({ ...value, callsPerMinute: event.target.valueAsNumber || null })}
        />
      </Field>
    </div>
  );
}

export function InboundAddress({ id, url }: { id: string; url: string }): ReactNode {
  const confirm = useConfirm();
  const rotate = (): void =>
    confirm({
      title: "Replace this address?",
      description: "The old one stops working at once. Give the new one to the service.",
      action: "Replace",
      run: () => api("connections.rotateInbound", { id }).then(() => refresh("connections")),
    });
  return (
    <div className="space-y-1.5 border-t pt-4">
      <p className="flex justify-between font-medium">
        Where the service sends its events
        <button type="button" className="link text-xs font-normal" onClick={rotate}>
          Replace
        </button>
      </p>
      <CopyBlock text={url} label="Copy the address" />
    </div>
  );
}

export function SkippedOperations({ skipped }: Pick<Connection, "skipped">): ReactNode {
  if (skipped.length === 0) return null;
  return (
    <Disclosure
      className="border-t pt-4"
      summary={<span className="font-medium">{plural(skipped.length, "operation")} could not be imported</span>}
    >
      <ul className="space-y-1 text-xs wrap-anywhere">
        {skipped.map(({ name, reason }, index) => (
          <li key={index}>
            <span className="font-medium">{name}</span> <span className="text-muted">{reason}</span>
          </li>
        ))}
      </ul>
    </Disclosure>
  );
}
