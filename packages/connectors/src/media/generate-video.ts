import type { GenerateVideosOperation } from "@google/genai";
import type { Json } from "@heddle/language";
import { z } from "zod";
import { defineStep, errorDetail, Pending, StepError } from "../kit/index.ts";
import { type GeminiClient, rethrow } from "./gemini-client.ts";
import { GENERATION_TIMEOUT_MS, mediaFile, promptInput } from "./shared.ts";

const FIRST_POLL_MS = 1000;
const SLOWEST_POLL_MS = 10_000;

type Progress = { operation: string; polls: number };

function later(operation: string, polls: number): Pending {
  return new Pending({ operation, polls } satisfies Progress, Math.min(FIRST_POLL_MS * 2 ** polls, SLOWEST_POLL_MS));
}

async function videoBytes(
  gemini: GeminiClient,
  { error, response }: GenerateVideosOperation,
  signal: AbortSignal,
): Promise<Uint8Array> {
  const video = response?.generatedVideos?.[0]?.video;
  if (video?.videoBytes) return Buffer.from(video.videoBytes, "base64");
  const fileId = /files\/([\w-]+)/.exec(video?.uri ?? "")?.[1];
  if (fileId) return gemini.download(fileId, signal);
  const reason = errorDetail((error ?? response?.raiMediaFilteredReasons ?? "it gave no reason.") as Json);
  throw new StepError("refused", `Google made no video: ${reason}`);
}

export const generateVideo = defineStep({
  name: "generateVideo",
  title: "Generate a video",
  description:
    "Makes a short video clip from a description with Google's Veo, stores it and gives a link. It takes some minutes.",
  summary: "Generate a video of {prompt}",
  // Each one is billed, so a start that may have been heard is not repeated.
  effect: "write",
  timeoutMs: GENERATION_TIMEOUT_MS,
  input: z.object({
    prompt: promptInput("What the clip shows.", 4000),
    aspectRatio: z.enum(["16:9", "9:16"]).default("16:9").meta({ title: "Shape" }),
    seconds: z.literal([4, 6, 8]).default(8).meta({ title: "Length in seconds" }),
  }),
  output: mediaFile,
  async run(gemini: GeminiClient, { prompt, aspectRatio, seconds }, { signal, progress }) {
    if (progress === undefined) {
      const config = { aspectRatio, durationSeconds: seconds, abortSignal: signal };
      const started = await gemini.api.models
        .generateVideos({ model: gemini.config.videoModel, source: { prompt }, config })
        .catch(rethrow);
      if (started.name) return later(started.name, 0);
      throw new StepError(
        "unknown",
        `Google did not say that it had begun the video. ${errorDetail(started.error as Json)}`,
      );
    }
    const { operation: name, polls } = progress as Progress;
    const { GenerateVideosOperation: Operation } = await import("@google/genai");
    const operation = await gemini.api.operations
      .getVideosOperation({ operation: Object.assign(new Operation(), { name }), config: { abortSignal: signal } })
      .catch(rethrow);
    if (!operation.done) return later(name, polls + 1);
    const mediaType = "video/mp4";
    return {
      ...(await gemini.files.save({
        name: "video.mp4",
        mediaType,
        bytes: await videoBytes(gemini, operation, signal),
      })),
      mediaType,
    };
  },
});
