import { Hono, type Context, type MiddlewareHandler } from "hono";
import { collection } from "../store.ts";
import { arrive, credential, randomId, type DemoSystem, type Env } from "../system.ts";
import { readSample } from "./samples.ts";

const PROJECT = "heddle-demo";
const LOCATION = `projects/${PROJECT}/locations/us-central1`;
/** Long enough that a client has to come back for the result, as it does with Veo. */
const RENDERING_MS = 500;

function refuse(c: Context<Env>, code: 400 | 404, message: string): Response {
  return c.json({ error: { code, message, status: code === 404 ? "NOT_FOUND" : "INVALID_ARGUMENT" } }, code);
}

const withKey: MiddlewareHandler<Env> = async (c, next) =>
  c.req.header("x-goog-api-key") === credential(c.env.company, "google")
    ? next()
    : refuse(c, 400, "API key not valid. Please pass a valid API key.");

const geminiRoutes = new Hono<Env>()
  .use(withKey)
  .get("/v1beta/models", (c) => c.json({ models: [] }))
  .post("/v1beta/models/:call", async (c) => {
    const { contents } = await c.req.json<{ contents?: { parts?: { text?: string }[] }[] }>();
    const prompt = contents?.[0]?.parts?.[0]?.text;
    if (!prompt) return refuse(c, 400, "contents is not specified");
    await arrive(c.env.company, "gemini", "Gave a stand-in tune", prompt);
    const inlineData = { mimeType: "audio/mpeg", data: (await readSample("music")).toString("base64") };
    const parts = [{ text: "[Demo stand-in, not generated]" }, { inlineData }];
    return c.json({ candidates: [{ content: { parts }, finishReason: "STOP" }] });
  });

const veoRoutes = new Hono<Env>()
  .use(withKey)
  .get(`/v1/${LOCATION}`, (c) => c.json({ name: LOCATION }))
  .post(`/v1/${LOCATION}/publishers/google/models/:call`, async (c) => {
    const jobs = collection<{ id: string; readyAt: number }>(c.env.company, "veo.job");
    const [model, method] = c.req.param("call").split(":");
    const { instances, operationName = "" } = await c.req.json<{
      instances?: { prompt?: string }[];
      operationName?: string;
    }>();
    if (method === "predictLongRunning") {
      const prompt = instances?.[0]?.prompt;
      if (!prompt) return refuse(c, 400, "No inputs provided");
      const name = `${LOCATION}/publishers/google/models/${model}/operations/${randomId("", 12)}`;
      await jobs.put({ id: name, readyAt: Date.now() + RENDERING_MS });
      await arrive(c.env.company, "veo", "Gave a stand-in video", prompt);
      return c.json({ name });
    }
    const job = await jobs.get(operationName);
    if (!job) return refuse(c, 404, "The operation was not found.");
    if (job.readyAt > Date.now()) return c.json({ name: job.id });
    const video = { mimeType: "video/mp4", bytesBase64Encoded: (await readSample("video")).toString("base64") };
    return c.json({ name: job.id, done: true, response: { videos: [video] } });
  });

export const gemini: DemoSystem = {
  name: "gemini",
  title: "Stand-in music",
  routes: geminiRoutes,
  connections: (company, { base }) => [
    { app: "gemini", name: "Demo music", config: { apiKey: credential(company, "google"), baseUrl: base } },
  ],
};

export const veo: DemoSystem = {
  name: "veo",
  title: "Stand-in video",
  routes: veoRoutes,
  connections: (company, { base }) => [
    {
      app: "veo",
      name: "Demo video",
      config: { project: PROJECT, apiKey: credential(company, "google"), baseUrl: base },
    },
  ],
};
