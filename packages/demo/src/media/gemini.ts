import { Hono, type Context } from "hono";
import { collection, type Collection, type Company } from "../store.ts";
import { arrive, credential, randomId, type DemoSystem, type Env } from "../system.ts";
import { readSample } from "./samples.ts";

/** Long enough that a client has to come back for the result, as it does with Veo. */
const RENDERING_MS = 500;

type Request = { instances?: { prompt?: string }[]; contents?: { parts?: { text?: string }[] }[] };

const jobs = (company: Company): Collection<{ id: string; readyAt: number }> => collection(company, "gemini.job");

function refuse(c: Context<Env>, code: 400 | 404, message: string): Response {
  return c.json({ error: { code, message, status: code === 404 ? "NOT_FOUND" : "INVALID_ARGUMENT" } }, code);
}

const routes = new Hono<Env>()
  .basePath("/v1beta")
  .use(async (c, next) =>
    c.req.header("x-goog-api-key") === credential(c.env.company, "gemini")
      ? next()
      : refuse(c, 400, "API key not valid. Please pass a valid API key."),
  )
  .get("/models", (c) => c.json({ models: [] }))
  .post("/models/:call", async (c) => {
    const [model, method] = c.req.param("call").split(":");
    const { instances, contents } = await c.req.json<Request>();
    const prompt = method === "predictLongRunning" ? instances?.[0]?.prompt : contents?.[0]?.parts?.[0]?.text;
    if (!prompt) return refuse(c, 400, "The prompt is missing.");
    await arrive(c.env.company, "gemini", instances ? "Gave a stand-in video" : "Gave a stand-in tune", prompt);
    if (instances) {
      const id = randomId("", 12).toLowerCase();
      await jobs(c.env.company).put({ id, readyAt: Date.now() + RENDERING_MS });
      return c.json({ name: `models/${model}/operations/${id}` });
    }
    const inlineData = { mimeType: "audio/mpeg", data: (await readSample("music")).toString("base64") };
    return c.json({
      candidates: [
        { content: { parts: [{ text: "[Demo stand-in, not generated]" }, { inlineData }] }, finishReason: "STOP" },
      ],
    });
  })
  .get("/models/:model/operations/:id", async (c) => {
    const { model, id } = c.req.param();
    const job = await jobs(c.env.company).get(id);
    if (!job) return refuse(c, 404, "The operation was not found.");
    const name = `models/${model}/operations/${id}`;
    if (job.readyAt > Date.now()) return c.json({ name });
    const video = { uri: `${c.env.base}/v1beta/files/${id}:download?alt=media` };
    return c.json({ name, done: true, response: { generateVideoResponse: { generatedSamples: [{ video }] } } });
  })
  .get("/files/:call", async (c) => {
    const job = await jobs(c.env.company).get(c.req.param("call").replace(":download", ""));
    return job
      ? c.body(await readSample("video"), 200, { "content-type": "video/mp4" })
      : refuse(c, 404, "The file was not found.");
  });

export const gemini: DemoSystem = {
  name: "gemini",
  title: "Stand-in video and music",
  routes,
  connections: (company, { base }) => [
    { app: "gemini", name: "Demo video and music", config: { apiKey: credential(company, "gemini"), baseUrl: base } },
  ],
};
