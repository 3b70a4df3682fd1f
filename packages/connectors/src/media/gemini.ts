import { z } from "zod";
import { defineConnector, defineStep, StepError } from "../kit/index.ts";
import { createGeminiClient, type GeminiClient, geminiConfig, rethrow } from "./gemini-client.ts";
import { generateVideo } from "./generate-video.ts";
import { GENERATION_TIMEOUT_MS, MAX_MEDIA_BYTES, mediaFile, promptInput } from "./shared.ts";

const generateMusic = defineStep({
  name: "generateMusic",
  title: "Generate music",
  description: "Composes a song or jingle from a description with Google's Lyria, stores the audio and gives a link.",
  summary: "Generate music: {prompt}",
  effect: "idempotent",
  timeoutMs: GENERATION_TIMEOUT_MS,
  input: z.object({ prompt: promptInput("The style, mood and instruments, and any lyrics.", 32_000) }),
  output: mediaFile.extend({ lyrics: z.string() }),
  async run({ api, config, files }: GeminiClient, { prompt }, { signal }) {
    const reply = await api.models
      .generateContent({ model: config.musicModel, contents: prompt, config: { abortSignal: signal } })
      .catch(rethrow);
    const [candidate] = reply.candidates ?? [];
    const parts = candidate?.content?.parts ?? [];
    const lyrics = parts.flatMap((part) => part.text ?? []).join("\n");
    const { data, mimeType: mediaType = "audio/mpeg" } = parts.find((part) => part.inlineData?.data)?.inlineData ?? {};
    if (!data) {
      const reason = reply.promptFeedback?.blockReason ?? (lyrics || candidate?.finishReason);
      throw new StepError(reason ? "refused" : "unknown", `Google made no music: ${reason ?? "it gave no reason"}.`);
    }
    const name = mediaType.includes("wav") ? "music.wav" : "music.mp3";
    return { ...(await files.save({ name, mediaType, bytes: Buffer.from(data, "base64") })), mediaType, lyrics };
  },
});

export const gemini = defineConnector({
  name: "gemini",
  title: "Google video and music",
  description: "Generate video with Veo and music with Lyria, through the Gemini API.",
  connection: "required",
  config: geminiConfig,
  maxReplyBytes: MAX_MEDIA_BYTES,
  client: createGeminiClient,
  async test({ api }, signal) {
    await api.models.list({ config: { abortSignal: signal } }).catch(rethrow);
    return "Google accepted the key";
  },
  steps: [generateVideo, generateMusic],
});
