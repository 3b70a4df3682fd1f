import type { JsonObject, JsonSchema } from "@heddle/language";
import { type ReactNode, useState } from "react";
import { type OperationOutput, useOperationMutation } from "@/api";
import { CopyBlock } from "@/ui/copy";
import { FormDialog } from "@/ui/dialog";
import { Disclosure } from "@/ui/disclosure";
import { Field } from "@/ui/field";
import { Input } from "@/ui/input";
import { LazySchemaForm } from "@/ui/lazy-schema-form";
import { toast } from "@/ui/toast";
import { warnOfStopped } from "../warn-of-stopped";
import { chosenForm } from "./chosen-form";
import { AccessFields, InboundAddress, SkippedOperations } from "./connection-parts";
import { type Connection, CONNECTION_AFFECTS, type ConnectionType } from "./shapes";

/** A secret that is already stored is never sent back, so its field may stay empty. */
function withStoredSecrets(form: JsonSchema, stored: string[]): JsonSchema {
  const properties = Object.entries(form.properties ?? {}).map(([key, field]) => [
    key,
    stored.includes(key) ? { ...field, description: "Saved. Leave it empty to keep it." } : field,
  ]);
  return {
    ...form,
    properties: Object.fromEntries(properties),
    required: form.required?.filter((key) => !stored.includes(key)),
  };
}

type Props = { type: ConnectionType; connection?: Connection; redirectUrl: string; onClose(): void };

export function ConnectionDialog({ type, connection, redirectUrl, onClose }: Props): ReactNode {
  const [name, setName] = useState("");
  const [changed, setChanged] = useState<JsonObject>();
  const [access, setAccess] = useState({
    usableBy: connection?.usableBy ?? null,
    callsPerMinute: connection?.callsPerMinute ?? null,
  });
  const typed = changed ?? connection?.config ?? {};
  const { form: chosen, unused } = chosenForm(type.form, typed);
  const form = withStoredSecrets(chosen, connection?.stored ?? []);
  const { shown = [], aside = [] } = Object.groupBy(Object.entries(typed), ([key]) =>
    unused.includes(key) ? "aside" : "shown",
  );
  const config = Object.fromEntries(shown);
  const options = {
    refresh: CONNECTION_AFFECTS,
    inlineError: true,
    onSuccess({ connection: saved, authorizeUrl }: OperationOutput<"connections.create">): void {
      if (authorizeUrl) return location.assign(authorizeUrl);
      toast.success(saved.detail ?? `${type.title} is connected.`);
      onClose();
    },
  };
  const create = useOperationMutation("connections.create", options);
  const update = useOperationMutation("connections.update", {
    ...options,
    onSuccess(output) {
      warnOfStopped(output);
      options.onSuccess(output);
    },
  });
  function save(): void {
    if (!connection)
      return create.mutate({ connector: type.connector, name: name.trim() || undefined, config, ...access });
    // A setting that is left out keeps its value, so those that were emptied or no longer apply are sent as null.
    const cleared = Object.fromEntries([...Object.keys(connection.config), ...unused].map((key) => [key, null]));
    update.mutate({ id: connection.id, config: changed && { ...cleared, ...config }, ...access });
  }
  return (
    <FormDialog
      size="md"
      title={connection ? connection.name : `Connect ${type.title}`}
      description={type.description}
      action={connection ? "Save" : "Test and connect"}
      busy={create.isPending || update.isPending}
      error={create.error ?? update.error}
      onClose={onClose}
      onSubmit={save}
    >
      <div className="space-y-4">
        {!connection && (
          <Field
            label="Name"
            hint={
              type.source
                ? "Its steps are listed under this name."
                : "Optional. It tells two accounts of one system apart."
            }
          >
            <Input required={type.source} value={name} onChange={(event) => setName(event.target.value)} />
          </Field>
        )}
        {!connection?.demo && (
          <LazySchemaForm
            schema={form}
            value={config}
            onChange={(next) => setChanged({ ...Object.fromEntries(aside), ...next })}
          />
        )}
        {!connection?.demo && form.properties?.clientId && (
          <Disclosure
            summary={<span className="font-medium">Redirect address, if the service asks for one</span>}
            className="border-t pt-4"
          >
            <CopyBlock text={redirectUrl} label="Copy the redirect address" />
          </Disclosure>
        )}
        {connection?.inboundUrl && <InboundAddress id={connection.id} url={connection.inboundUrl} />}
        {connection && <SkippedOperations skipped={connection.skipped} />}
        <Disclosure
          summary={<span className="font-medium">Who may use it, and how fast</span>}
          defaultOpen={!!connection}
          className="border-t pt-4"
        >
          <AccessFields value={access} onChange={setAccess} />
        </Disclosure>
      </div>
    </FormDialog>
  );
}
