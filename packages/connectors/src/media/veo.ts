import type { Json } from "@heddle/language";
import { z } from "zod";
import { expectReply } from "../kit/expect-reply.ts";
import {
  defineConnector,
  defineStep,
  errorDetail,
  type JsonApi,
  jsonApi,
  Pending,
  secret,
  serviceAddress,
  StepError,
  urlPath,
  webAddress,
} from "../kit/index.ts";
import {
  GENERATION_TIMEOUT_MS,
  MAX_MEDIA_BYTES,
  type MediaClient,
  mediaFile,
  modelSetting,
  promptInput,
  storeMedia,
} from "./shared.ts";

// These are the calls that Google's SDK makes. The SDK itself would sign in as the machine that Heddle runs on.

const SERVICE = "Google";
const FIRST_POLL_MS = 1000;
const SLOWEST_POLL_MS = 10_000;

type VeoClient = MediaClient<JsonApi>;
type Progress = { operation: string; polls: number };

const operationReply = z.object({
  name: z.string(),
  done: z.boolean().optional(),
  error: z.unknown().optional(),
  response: z
    .object({
      videos: z.array(z.object({ bytesBase64Encoded: z.string().optional() })).optional(),
      raiMediaFilteredReasons: z.array(z.string()).optional(),
    })
    .optional(),
});

function later(operation: string, polls: number): Pending {
  return new Pending({ operation, polls } satisfies Progress, Math.min(FIRST_POLL_MS * 2 ** polls, SLOWEST_POLL_MS));
}

const generateVideo = defineStep({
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
  async run({ api, model, files }: VeoClient, { prompt, aspectRatio, seconds }, context) {
    const progress = context.progress as Progress | undefined;
    const [method, body] = progress
      ? ["fetchPredictOperation", { operationName: progress.operation }]
      : ["predictLongRunning", { instances: [{ prompt }], parameters: { aspectRatio, durationSeconds: seconds } }];
    const reply = await api.post(`/publishers/google/models/${model}:${method}`, { body, signal: context.signal });
    const { name, done, error, response } = expectReply(SERVICE, operationReply, reply);
    if (!done) return later(name, progress ? progress.polls + 1 : 0);
    const video = response?.videos?.[0]?.bytesBase64Encoded;
    if (!video) {
      throw new StepError(
        "refused",
        `Google made no video: ${errorDetail((error ?? response?.raiMediaFilteredReasons ?? "it gave no reason.") as Json)}`,
      );
    }
    return storeMedia(files, "video.mp4", "video/mp4", video);
  },
});

export const veo = defineConnector({
  name: "veo",
  title: "Google Veo",
  description: "Generate video clips in a Google Cloud project that has the Vertex AI API enabled.",
  connection: "required",
  config: z
    .object({
      project: z.string().trim().min(1).meta({ title: "Project ID" }),
      location: z
        .string()
        .regex(/^[a-z\d-]+$/)
        .default("us-central1")
        .meta({ title: "Region" }),
      clientId: z.string().trim().meta({ title: "OAuth client ID" }).optional(),
      clientSecret: secret("OAuth client secret").optional(),
      apiKey: secret("Or an API key", "One that is bound to a service account.").optional(),
      model: modelSetting("Model", "veo-3.1-generate-001"),
      baseUrl: webAddress().meta({ title: "Service address", "x-advanced": true }).optional(),
      authorizeUrl: serviceAddress("https://accounts.google.com/o/oauth2/v2/auth", "Sign-in address"),
      tokenUrl: serviceAddress("https://oauth2.googleapis.com/token", "Token address"),
    })
    .refine((config) => config.apiKey || (config.clientId && config.clientSecret), {
      path: ["clientId"],
      error: "Give an OAuth client's ID and secret, or an API key",
    }),
  maxReplyBytes: MAX_MEDIA_BYTES,
  oauth: ({ apiKey, clientId = "", clientSecret, authorizeUrl, tokenUrl }) =>
    apiKey
      ? undefined
      : {
          grant: "authorization_code",
          authorizeUrl,
          tokenUrl,
          clientId,
          clientSecret,
          scopes: ["https://www.googleapis.com/auth/cloud-platform"],
          params: { access_type: "offline", prompt: "consent" },
        },
  client({ config: { project, location, apiKey, model, baseUrl }, fetch, token, host }): VeoClient {
    const origin =
      baseUrl?.replace(/\/+$/, "") ?? `https://${location === "global" ? "" : `${location}-`}aiplatform.googleapis.com`;
    const api = jsonApi({
      service: SERVICE,
      fetch,
      baseUrl: origin + urlPath`/v1/projects/${project}/locations/${location}`,
      headers: async (): Promise<Record<string, string>> =>
        apiKey ? { "x-goog-api-key": apiKey } : { authorization: `Bearer ${(await token()).accessToken}` },
    });
    return { api, model, files: host.files };
  },
  async test({ api }, signal) {
    return `Reached ${expectReply(SERVICE, z.object({ name: z.string() }), await api.get("", { signal })).name}`;
  },
  steps: [generateVideo],
});
