import { Hono, type Context } from "hono";
import { arrive, credential, type DemoSystem, type Env } from "../system.ts";
import { readSample } from "./samples.ts";

function refuse(c: Context<Env>, status: 400 | 401, code: string, message: string): Response {
  return c.json({ error: { message, type: "invalid_request_error", param: null, code } }, status);
}

const routes = new Hono<Env>()
  .use(async (c, next) =>
    c.req.header("authorization") === `Bearer ${credential(c.env.company, "openai")}`
      ? next()
      : refuse(c, 401, "invalid_api_key", "Incorrect API key provided."),
  )
  .get("/v1/models", (c) => c.json({ object: "list", data: [{ id: "gpt-image-2.6-flare", object: "model" }] }))
  .post("/v1/images/generations", async (c) => {
    const { prompt, response_format } = await c.req.json<{ prompt?: string; response_format?: string }>();
    if (!prompt) return refuse(c, 400, "missing_required_parameter", "Missing required parameter: 'prompt'.");
    if (response_format) return refuse(c, 400, "unknown_parameter", "Unknown parameter: 'response_format'.");
    await arrive(c.env.company, "openai", "Gave a stand-in image", prompt);
    return c.json({
      created: Math.floor(Date.now() / 1000),
      data: [{ b64_json: (await readSample("image")).toString("base64") }],
    });
  });

export const openai: DemoSystem = {
  name: "openai",
  title: "Stand-in images",
  routes,
  connections: (company, { base }) => [
    { app: "openai", name: "Demo images", config: { apiKey: credential(company, "openai"), baseUrl: `${base}/v1` } },
  ],
};
