import { type ReactNode, useState } from "react";
import { api, type OperationOutput, refresh, useOperationMutation } from "@/api";
import { Button } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";
import { Disclosure } from "@/ui/disclosure";
import { Field } from "@/ui/field";
import { FormCard } from "@/ui/form-card";
import { Input } from "@/ui/input";
import { Select, type SelectOption } from "@/ui/select";

export type Models = OperationOutput<"models.get">;
type Provider = NonNullable<Models["provider"]>;
type Roles = NonNullable<Models["roles"]>;

const PROVIDERS: SelectOption<Provider>[] = [
  { value: "openai", label: "OpenAI" },
  { value: "anthropic", label: "Anthropic" },
  { value: "compatible", label: "A compatible server, such as Gemini or Ollama" },
];

export const ROLE_LABELS: Record<keyof Roles, string> = {
  converse: "Conversation",
  plan: "Planning",
  examples: "Examples",
  audit: "Audit",
  steps: "AI steps",
};
const ROLE_NAMES = Object.keys(ROLE_LABELS) as (keyof Roles)[];

export function ProviderForm({ models, readOnly }: { models: Models; readOnly: boolean }): ReactNode {
  const own = models.source === "workspace" ? models : undefined;
  const [provider, setProvider] = useState(own?.provider ?? "openai");
  const [apiKey, setApiKey] = useState("");
  const [baseUrl, setBaseUrl] = useState(own?.baseUrl ?? "");
  const [roles, setRoles] = useState<Partial<Roles>>(own?.roles ?? {});
  const confirm = useConfirm();
  const save = useOperationMutation("models.set", {
    refresh: ["models", "conversations"],
    done: "Saved. Use Test to try it.",
    inlineError: true,
    onSuccess: () => setApiKey(""),
  });
  const compatible = provider === "compatible";
  const keyIsStored = own?.provider === provider;
  const fallback = (role: keyof Roles): string => (compatible ? (roles.plan ?? "") : models.defaults[provider][role]);
  function submit(): void {
    const chosen = Object.fromEntries(ROLE_NAMES.map((role) => [role, roles[role]?.trim() || fallback(role)])) as Roles;
    save.mutate({ provider, apiKey: apiKey.trim() || undefined, baseUrl: baseUrl.trim() || undefined, roles: chosen });
  }
  const roleField = (role: keyof Roles, label: string): ReactNode => (
    <Field key={role} label={label}>
      <Input
        required={compatible && role === "plan"}
        placeholder={fallback(role)}
        value={roles[role] ?? ""}
        onChange={(event) => setRoles({ ...roles, [role]: event.target.value })}
      />
    </Field>
  );
  const remove = (): void =>
    confirm({
      title: "Remove your model?",
      description: "The key is deleted. The chat goes back to this server's model, or to guided mode.",
      action: "Remove",
      run: () => api("models.clear", {}).then(() => refresh("models", "conversations")),
    });
  return (
    <FormCard
      readOnly={readOnly}
      busy={save.isPending}
      error={save.error}
      onSubmit={submit}
      extra={
        own && (
          <Button variant="ghost" onClick={remove}>
            Remove
          </Button>
        )
      }
    >
      <Field label="Provider">
        <Select
          value={provider}
          options={PROVIDERS}
          onChange={(next) => {
            const saved = next === own?.provider ? own : undefined;
            setProvider(next);
            setRoles(saved?.roles ?? {});
            setBaseUrl(saved?.baseUrl ?? "");
          }}
        />
      </Field>
      {(compatible || own?.baseUrl) && (
        <Field label="Server address" hint="It usually ends in /v1.">
          <Input
            type="url"
            required={compatible}
            value={baseUrl}
            onChange={(event) => setBaseUrl(event.target.value)}
          />
        </Field>
      )}
      <Field
        label="API key"
        hint={keyIsStored ? "Saved. Leave it empty to keep it." : "It is encrypted, and never shown again."}
      >
        <Input
          type="password"
          autoComplete="new-password"
          required={!keyIsStored && !compatible}
          value={apiKey}
          onChange={(event) => setApiKey(event.target.value)}
        />
      </Field>
      {compatible && roleField("plan", "Model")}
      <Disclosure summary={<span className="font-medium">A model for each job</span>} className="border-t pt-4">
        <div className="grid gap-4 pt-1 sm:grid-cols-2">
          {ROLE_NAMES.filter((role) => !compatible || role !== "plan").map((role) =>
            roleField(role, ROLE_LABELS[role]),
          )}
        </div>
      </Disclosure>
    </FormCard>
  );
}
