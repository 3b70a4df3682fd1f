import type OpenAI from "openai";
import { z } from "zod";
import { defineConnector, defineStep, errorDetail, secret, serviceAddress, StepError } from "../kit/index.ts";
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

type OpenAiClient = MediaClient<OpenAI>;

const generateImage = defineStep({
  name: "generateImage",
  title: "Generate an image",
  description: "Draws a picture or illustration from a description with AI, stores it and gives a link.",
  summary: "Generate an image of {prompt}",
  effect: "idempotent",
  timeoutMs: GENERATION_TIMEOUT_MS,
  input: z.object({
    prompt: promptInput("What the image shows.", 32_000),
    size: z.enum(["1024x1024", "1536x1024", "1024x1536"]).default("1024x1024").meta({ title: "Size" }),
  }),
  output: mediaFile,
  async run({ api, model, files }: OpenAiClient, { prompt, size }, { signal }) {
    const reply = await api.images
      .generate({ model, prompt, size, output_format: "png" }, { signal })
      .catch(failureOf("OpenAI"));
    const image = reply?.data?.[0]?.b64_json;
    if (!image)
      throw new StepError("unknown", `OpenAI gave no image. ${errorDetail(JSON.parse(JSON.stringify(reply ?? null)))}`);
    return storeMedia(files, "image.png", "image/png", image);
  },
});

export const openai = defineConnector({
  name: "openai",
  title: "OpenAI images",
  description: "Generate images with OpenAI.",
  connection: "required",
  config: z.object({
    apiKey: secret("API key"),
    imageModel: modelSetting("Image model", "gpt-image-2.6-flare"),
    baseUrl: serviceAddress("https://api.openai.com/v1"),
  }),
  maxReplyBytes: MAX_MEDIA_BYTES,
  async client({ config, fetch, host }): Promise<OpenAiClient> {
    const { default: Sdk } = await import("openai");
    // Left unset, these would be read from the operator's environment and sent to the tenant's address.
    const fromNobody = { organization: null, project: null, adminAPIKey: null, webhookSecret: null };
    const api = new Sdk({
      ...fromNobody,
      apiKey: config.apiKey,
      baseURL: config.baseUrl,
      fetch: classifyingFetch("OpenAI", fetch),
      maxRetries: 0,
      logLevel: "off",
    });
    return { api, model: config.imageModel, files: host.files };
  },
  async test({ api }, signal) {
    const { data } = await api.models.list({ signal }).catch(failureOf("OpenAI"));
    return `OpenAI accepted the key, and offers ${data.length} models`;
  },
  steps: [generateImage],
});
