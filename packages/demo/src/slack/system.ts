import { Hono, type Context } from "hono";
import type { Company } from "../store.ts";
import { credential, type DemoSystem, type Env } from "../system.ts";
import { directoryMethods, type Arguments } from "./directory-methods.ts";
import { messageMethods } from "./message-methods.ts";
import { seedSlack, SlackRefusal } from "./workspace.ts";

const methods = new Map(Object.entries({ ...directoryMethods, ...messageMethods }));

const botToken = (company: Company): string => `xoxb-${credential(company, "slack")}`;

async function readArguments(c: Context<Env>): Promise<Arguments> {
  if (!c.req.header("content-type")?.includes("json")) {
    return { ...c.req.query(), ...Object.fromEntries(new URLSearchParams(await c.req.text())) };
  }
  const entries = Object.entries(await c.req.json<object>());
  return Object.fromEntries(
    entries.map(([name, value]) => [name, typeof value === "string" ? value : JSON.stringify(value)]),
  );
}

const routes = new Hono<Env>()
  .all("/api/:method", async (c) => {
    const method = methods.get(c.req.param("method"));
    const authorization = c.req.header("authorization");
    if (!method) throw new SlackRefusal("unknown_method");
    if (!authorization) throw new SlackRefusal("not_authed");
    if (authorization !== `Bearer ${botToken(c.env.company)}`) throw new SlackRefusal("invalid_auth");
    return c.json({ ok: true, ...(await method(c.env.company, await readArguments(c))) });
  })
  .onError((error, c) => c.json({ ok: false, error: error instanceof SlackRefusal ? error.message : "fatal_error" }));

export const slack: DemoSystem = {
  name: "slack",
  title: "Slack",
  routes,
  seed: seedSlack,
  connections: (company, { base }) => [
    {
      app: "slack",
      name: "Demo Slack",
      config: {
        botToken: botToken(company),
        signingSecret: credential(company, "slack-signing"),
        apiUrl: `${base}/api/`,
      },
    },
  ],
};
