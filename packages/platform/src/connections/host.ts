import { type AssistantTurn, type HostServices, type ModelRequest, StepError } from "@heddle/connectors";
import { demoModel } from "../demo/model.ts";
import { deskFor } from "../desk/service.ts";
import { readFile, saveFile } from "../files/files.ts";
import type { Platform } from "../kernel/platform.ts";
import { modelFor } from "../models/model-for.ts";

async function askModel(platform: Platform, tenantId: string, request: ModelRequest): Promise<AssistantTurn> {
  const model = (await modelFor(platform, tenantId, "steps")) ?? (await demoModel(platform, tenantId));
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

export function hostServices(platform: Platform, tenantId: string): HostServices {
  return {
    files: { save: (file) => saveFile(platform, tenantId, file), read: (url) => readFile(platform, tenantId, url) },
    desk: deskFor(platform, tenantId),
    model: (request) => askModel(platform, tenantId, request),
    tenantId,
    localCommands: platform.settings.mcpCommands,
  };
}
