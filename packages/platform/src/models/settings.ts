import { DEFAULT_MODELS, type Role, ROLES } from "@heddle/builder/models/roles";
import type { ModelConfig } from "@heddle/builder/models/model";
import type { Platform } from "../kernel/platform.ts";
import { unseal } from "../secrets/index.ts";
import type { Settings } from "../settings/settings.ts";

type Provider = ModelConfig["provider"];

export type ModelChoice = {
  source: "workspace" | "operator";
  provider: Provider;
  baseUrl: string | undefined;
  roles: Record<Role, string>;
  apiKey(): string;
};

export type ModelSettings = {
  choice: ModelChoice | null;
  caps: { tokensPerBuild: number | null; tokensPerMonth: number | null };
};

/** A role with no model of its own takes the provider's default, or else any model that is named. */
export function completeRoles(provider: Provider, named: Partial<Record<Role, string>>): Record<Role, string> | null {
  const any = ROLES.map((role) => named[role]).find(Boolean);
  const models = ROLES.map((role) => [
    role,
    named[role] || (provider === "compatible" ? any : DEFAULT_MODELS[provider][role]),
  ]);
  return models.every(([, model]) => model) ? (Object.fromEntries(models) as Record<Role, string>) : null;
}

function operatorChoice(settings: Settings): ModelChoice | null {
  const { modelUrl, modelKey, openaiKey, anthropicKey } = settings;
  const provider = modelUrl ? "compatible" : openaiKey ? "openai" : anthropicKey ? "anthropic" : null;
  if (!provider) return null;
  const named = Object.fromEntries(ROLES.map((role) => [role, settings[`${role}Model`] ?? settings.model]));
  // A server with one model ignores the name, and one with several will say that it needs one.
  const roles = completeRoles(provider, named) ?? completeRoles(provider, { plan: "default" })!;
  return {
    source: "operator",
    provider,
    baseUrl: modelUrl,
    roles,
    apiKey: () => (modelUrl ? modelKey : (openaiKey ?? anthropicKey)) ?? "",
  };
}

/** The workspace's own models, or else the operator's. */
export async function loadModelSettings(platform: Platform, tenantId: string): Promise<ModelSettings> {
  const row = await platform.db.tenant(tenantId, (tx) => tx.modelSetting.findUnique({ where: { tenantId } }));
  const caps = { tokensPerBuild: row?.tokensPerBuild ?? null, tokensPerMonth: row?.tokensPerMonth ?? null };
  if (!row?.provider || !row.roles) return { choice: operatorChoice(platform.settings), caps };
  const choice: ModelChoice = {
    source: "workspace",
    provider: row.provider as Provider,
    baseUrl: row.baseUrl ?? undefined,
    roles: JSON.parse(row.roles) as Record<Role, string>,
    apiKey: () => (row.apiKey === null ? "" : unseal(platform, tenantId, row.apiKey)),
  };
  return { choice, caps };
}
