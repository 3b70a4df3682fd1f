import { createModel } from "@heddle/builder/models/create-model";
import { type Model, ModelError } from "@heddle/builder/models/model";
import type { Role } from "@heddle/builder/models/roles";
import { guardFor } from "../connections/index.ts";
import type { Platform } from "../kernel/platform.ts";
import { loadModelSettings, type ModelChoice, type ModelSettings } from "./settings.ts";
import { recordUsage, tokensThisMonth } from "./usage.ts";

/** A model whose every call counts towards the workspace's monthly cap. */
export function meteredModel(
  platform: Platform,
  tenantId: string,
  choice: ModelChoice,
  { tokensPerMonth }: ModelSettings["caps"],
  role: Role,
): Model {
  return {
    async complete(request) {
      if (tokensPerMonth !== null && (await tokensThisMonth(platform, tenantId)) >= tokensPerMonth) {
        const limit = tokensPerMonth.toLocaleString("en-US");
        throw new ModelError(
          "capped",
          `This workspace has used its ${limit} tokens for the month. An admin can raise the cap in Settings, under Models.`,
        );
      }
      const model = createModel({
        provider: choice.provider,
        model: choice.roles[role],
        baseUrl: choice.baseUrl,
        apiKey: choice.apiKey(),
        // Only an address that a tenant chose needs the guard.
        fetch: choice.source === "workspace" ? guardFor(platform).fetch : fetch,
      });
      try {
        const reply = await model.complete(request);
        await recordUsage(platform, tenantId, reply.usage);
        return reply;
      } catch (error) {
        if (error instanceof ModelError && error.usage) await recordUsage(platform, tenantId, error.usage);
        throw error;
      }
    },
  };
}

/** Null when neither the workspace nor the operator has configured a model. */
export async function modelFor(platform: Platform, tenantId: string, role: Role): Promise<Model | null> {
  const { choice, caps } = await loadModelSettings(platform, tenantId);
  return choice && meteredModel(platform, tenantId, choice, caps, role);
}
