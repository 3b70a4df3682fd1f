import type { GoogleGenAI } from "@google/genai";
import { z } from "zod";
import { defineConnector, defineStep, secret, serviceAddress, StepError } from "../kit/index.ts";
import {
  classifyingFetch,
  failureOf,
  GENERATION_TIMEOUT_MS,
  MAX_MEDIA_BYTES,
  type MediaClient,
  mediaFile,
  modelSetting,
  promptInput,
  storeMedia,
} from "./shared.ts";

type GeminiClient = MediaClient<GoogleGenAI>;

const generateMusic = defineStep({
  name: "generateMusic",
  title: "Generate music",
  description: "Composes a song or jingle from a description with Google's Lyria, stores the audio and gives a link.",
  summary: "Generate music: {prompt}",
  effect: "idempotent",
  timeoutMs: GENERATION_TIMEOUT_MS,
  input: z.object({ prompt: promptInput("The style, mood and instruments, and any lyrics.", 32_000) }),
  output: mediaFile.extend({ lyrics: z.string() }),
  async run({ api, model, files }: GeminiClient, { prompt }, { signal }) {
    const reply = await api.models
      .generateContent({ model, contents: prompt, config: { abortSignal: signal } })
      .catch(failureOf("Google"));
    const [candidate] = reply.candidates ?? [];
    const parts = candidate?.content?.parts ?? [];
    const lyrics = parts.flatMap((part) => part.text ?? []).join("\n");
    const { data, mimeType: mediaType = "audio/mpeg" } = parts.find((part) => part.inlineData?.data)?.inlineData ?? {};
    if (!data) {
      const reason = reply.promptFeedback?.blockReason ?? (lyrics || candidate?.finishReason);
      throw new StepError(reason ? "refused" : "unknown", `Google made no music: ${reason ?? "it gave no reason"}.`);
    }
    const name = mediaType.includes("wav") ? "music.wav" : "music.mp3";
    return { ...(await storeMedia(files, name, mediaType, data)), lyrics };
  },
});

export const gemini = defineConnector({
  name: "gemini",
  title: "Google Lyria",
  description: "Generate music through the Gemini API.",
  connection: "required",
  config: z.object({
    apiKey: secret("Gemini API key"),
    musicModel: modelSetting("Model", "lyria-3-clip-preview"),
    baseUrl: serviceAddress("https://generativelanguage.googleapis.com"),
  }),
  maxReplyBytes: MAX_MEDIA_BYTES,
  async client({ config, fetch, host }): Promise<GeminiClient> {
    const { GoogleGenAI: Sdk } = await import("@google/genai");
    const httpOptions = { baseUrl: config.baseUrl, fetch: classifyingFetch("Google", fetch) };
    const api = new Sdk({ enterprise: false, apiKey: config.apiKey, apiVersion: "v1beta", httpOptions });
    return { api, model: config.musicModel, files: host.files };
  },
  async test({ api }, signal) {
    await api.models.list({ config: { abortSignal: signal } }).catch(failureOf("Google"));
    return "Google accepted the key";
  },
  steps: [generateMusic],
});
