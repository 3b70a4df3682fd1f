import { type AssistantTurn, type HostServices, type ModelRequest, StepError } from "@heddle/connectors";
import { findStep, schemasFor, type StepEntry } from "@heddle/language";
import { selfContained } from "../catalog/describe.ts";
import { loadCatalog } from "../catalog/load.ts";
import { readFile, saveFile } from "../files/files.ts";
import type { Platform } from "../kernel/platform.ts";

async function askModel(platform: Platform, tenantId: string, request: ModelRequest): Promise<AssistantTurn> {
  const { modelFor } = await import("../models/model-for.ts");
  const model = await modelFor(platform, tenantId, "steps");
  if (!model)
    throw new StepError("refused", "This step needs a model. An admin can add one in Settings, under Models.");
  try {
    return (await model.complete(request)).turn;
  } catch (error) {
    const { name, message, retryable, retryAfterMs } = error as Error & { retryable?: boolean; retryAfterMs?: number };
    if (name !== "ModelError") throw error;
    throw new StepError(retryable ? "not-applied" : "refused", message, { retryAfterMs });
  }
}

async function describeStep(platform: Platform, tenantId: string, name: string): Promise<StepEntry | undefined> {
  const { catalog } = await loadCatalog(platform, tenantId);
  const step = findStep(catalog, name);
  return step && { ...step, input: selfContained(schemasFor(catalog, step, {}).input) };
}

export function hostServices(platform: Platform, tenantId: string): HostServices {
  return {
    files: { save: (file) => saveFile(platform, tenantId, file), read: (url) => readFile(platform, tenantId, url) },
    model: (request) => askModel(platform, tenantId, request),
    findStep: (name) => describeStep(platform, tenantId, name),
    localCommands: platform.settings.mcpCommands,
  };
}
