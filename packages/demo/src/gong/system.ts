import { Hono } from "hono";
import { COMPANY_NAME } from "../people.ts";
import { credential, randomId, table, type DemoSystem, type Env } from "../system.ts";
import { calls, endCall } from "./end-call.ts";

const ACCESS_KEY = "heddle-demo";

const failure = (message: string): object => ({ requestId: randomId("", 12), errors: [message] });

const routes = new Hono<Env>()
  .use(async (c, next) =>
    c.req.header("authorization") === `Basic ${btoa(`${ACCESS_KEY}:${credential(c.env.company, "gong")}`)}`
      ? next()
      : c.json(failure("Validate credentials failed. Please check your credentials and try again."), 401),
  )
  .get("/v2/workspaces", (c) => c.json({ workspaces: [{ id: "1", name: `${COMPANY_NAME} (demo)` }] }))
  .post("/v2/calls/transcript", async (c) => {
    const { filter } = await c.req.json<{ filter?: { callIds?: string[] } }>();
    const call = await calls(c.env.company).get(filter?.callIds?.[0] ?? "");
    if (!call) return c.json(failure("No calls found corresponding to the provided filters"), 404);
    const transcript = call.turns.map(({ speakerId, text }) => ({ speakerId, sentences: [{ text }] }));
    return c.json({ records: { totalRecords: 1 }, callTranscripts: [{ callId: call.id, transcript }] });
  });

export const gong: DemoSystem = {
  name: "calls",
  title: "Gong",
  routes,
  connections: (company, { base }) => [
    {
      app: "calls",
      name: "Demo Gong",
      config: { accessKey: ACCESS_KEY, accessKeySecret: credential(company, "gong"), apiUrl: base },
    },
  ],
  tables: async (company) => [
    table(
      "Calls",
      ["Title", "Started", "Turns"],
      (await calls(company).list()).reverse().map((call) => [call.title, call.started, call.turns.length]),
    ),
  ],
  events: [endCall],
};
