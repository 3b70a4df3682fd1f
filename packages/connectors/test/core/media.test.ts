import assert from "node:assert/strict";
import { test } from "node:test";
import { GoogleGenAI } from "@google/genai";
import { Pending } from "../../src/index.ts";
import { connect, serve } from "./support.ts";

const NAME = "projects/acme/locations/us-central1/publishers/google/models/veo-3.1-generate-001/operations/1";
const FINISHED = {
  name: NAME,
  done: true,
  response: { videos: [{ bytesBase64Encoded: btoa("frames"), mimeType: "video/mp4" }] },
};

test("a video is started once and polled, with the calls that Google's own SDK makes", async (t) => {
  const replies = [{ name: NAME }, { name: NAME }, FINISHED];
  const server = await serve(t, () => ({ json: replies.shift() }));
  const veo = await connect(t, "veo", { project: "acme", apiKey: "key", baseUrl: server.url }, [server]);
  const attempt = (progress) => veo.run("generateVideo", { prompt: "A cat" }, { progress });
  const started = await attempt();
  const waiting = await attempt(started.progress);
  assert.ok(waiting instanceof Pending && waiting.afterMs > started.afterMs);
  assert.deepEqual(await attempt(waiting.progress), { url: "file:0", mediaType: "video/mp4" });
  assert.equal(String(veo.files[0].bytes), "frames");

  replies.push({ name: NAME }, FINISHED);
  const sdk = new GoogleGenAI({
    enterprise: true,
    project: "acme",
    location: "us-central1",
    apiKey: "key",
    apiVersion: "v1",
    httpOptions: { baseUrl: server.url },
  });
  const config = { aspectRatio: "16:9", durationSeconds: 8 };
  const operation = await sdk.models.generateVideos({
    model: "veo-3.1-generate-001",
    source: { prompt: "A cat" },
    config,
  });
  assert.equal(
    (await sdk.operations.getVideosOperation({ operation })).response.generatedVideos[0].video.videoBytes,
    btoa("frames"),
  );
  const calls = server.requests.map(({ method, path, body }) => [method, path, JSON.parse(body)]);
  assert.deepEqual(calls.slice(0, 2), calls.slice(3));

  replies.push({ name: NAME, done: true, response: { raiMediaFilteredReasons: ["It shows a real person."] } });
  await assert.rejects(attempt(started.progress), { outcome: "refused", message: /real person/ });
});

test("an image is stored, and running out of credit is not retried", async (t) => {
  const limited = (type) => ({
    status: 429,
    headers: { "retry-after": "4" },
    json: { error: { type, message: type } },
  });
  const replies = [
    { json: { data: [{ b64_json: btoa("pixels") }] } },
    limited("rate_limit_exceeded"),
    limited("insufficient_quota"),
  ];
  const server = await serve(t, () => replies.shift());
  const openai = await connect(t, "openai", { apiKey: "key", baseUrl: server.url }, [server]);
  const draw = () => openai.run("generateImage", { prompt: "A cat" });
  await draw();
  assert.equal(String(openai.files[0].bytes), "pixels");
  await assert.rejects(draw(), { outcome: "not-applied", retryAfterMs: 4000 });
  await assert.rejects(draw(), { outcome: "refused" });
});

test("music comes with its lyrics, and a blocked prompt is a failure", async (t) => {
  const parts = [{ text: "La la" }, { inlineData: { mimeType: "audio/mpeg", data: btoa("notes") } }];
  const replies = [{ candidates: [{ content: { parts } }] }, { promptFeedback: { blockReason: "SAFETY" } }];
  const server = await serve(t, () => ({ json: replies.shift() }));
  const gemini = await connect(t, "gemini", { apiKey: "key", baseUrl: server.url }, [server]);
  assert.deepEqual(await gemini.run("generateMusic", { prompt: "A jingle" }), {
    url: "file:0",
    mediaType: "audio/mpeg",
    lyrics: "La la",
  });
  await assert.rejects(gemini.run("generateMusic", { prompt: "A jingle" }), { outcome: "refused", message: /SAFETY/ });
});
