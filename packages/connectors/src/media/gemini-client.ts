import type { GoogleGenAI } from "@google/genai";
import { z } from "zod";
import { type ClientContext, type HostServices, secret, serviceAddress, toStepError } from "../kit/index.ts";
import { classifyingFetch, modelSetting } from "./shared.ts";

const SERVICE = "Google";

export const geminiConfig = z.object({
  apiKey: secret("Gemini API key"),
  videoModel: modelSetting("Video model", "veo-3.1-generate-preview"),
  musicModel: modelSetting("Music model", "lyria-3-clip-preview"),
  baseUrl: serviceAddress("https://generativelanguage.googleapis.com"),
});

export type GeminiClient = {
  api: GoogleGenAI;
  config: z.output<typeof geminiConfig>;
  files: HostServices["files"];
  /** The SDK's own download writes to a path on disk. */
  download(fileId: string, signal: AbortSignal): Promise<Uint8Array>;
};

export function rethrow(error: unknown): never {
  throw toStepError(SERVICE, error);
}

export async function createGeminiClient({
  config,
  fetch: guarded,
  host,
}: ClientContext<GeminiClient["config"]>): Promise<GeminiClient> {
  const { GoogleGenAI: Sdk } = await import("@google/genai");
  const fetch = classifyingFetch(SERVICE, guarded);
  const baseUrl = config.baseUrl.replace(/\/+$/, "");
  return {
    api: new Sdk({ vertexai: false, apiKey: config.apiKey, apiVersion: "v1beta", httpOptions: { baseUrl, fetch } }),
    config,
    files: host.files,
    download: (fileId, signal) =>
      fetch(`${baseUrl}/v1beta/files/${fileId}:download?alt=media`, {
        headers: { "x-goog-api-key": config.apiKey },
        signal,
      })
        .then((response) => response.bytes())
        .catch(rethrow),
  };
}
