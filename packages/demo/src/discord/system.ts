import { Hono } from "hono";
import { arrive, credential, type DemoSystem, type Env } from "../system.ts";

const WEBHOOK = "/api/webhooks/1200000000000000001";

const routes = new Hono<Env>()
  .use(`${WEBHOOK}/:token`, async (c, next) =>
    c.req.param("token") === credential(c.env.company, "discord")
      ? next()
      : c.json({ message: "Invalid Webhook Token", code: 50027 }, 401),
  )
  .get(`${WEBHOOK}/:token`, (c) => c.json({ type: 1, name: "Heddle in #news (demo)" }))
  .post(`${WEBHOOK}/:token`, async (c) => {
    const { content = "", username = "Heddle" } = await c.req.json<{ content?: string; username?: string }>();
    if (!content.trim()) return c.json({ message: "Cannot send an empty message", code: 50006 }, 400);
    if (content.length > 2000) return c.json({ message: "Invalid Form Body", code: 50035 }, 400);
    await arrive(c.env.company, "discord", `${username} posted in #news`, content);
    const id = String(BigInt(Date.now() - Date.UTC(2015, 0)) << 22n);
    return c.req.query("wait") === "true" ? c.json({ id, content }) : c.body(null, 204);
  })
  .notFound((c) => c.json({ message: "Unknown Webhook", code: 10015 }, 404));

export const discord: DemoSystem = {
  name: "discord",
  title: "Discord",
  routes,
  connections: (company, { base }) => [
    {
      app: "discord",
      name: "Demo Discord",
      config: { webhookUrl: `${base}${WEBHOOK}/${credential(company, "discord")}` },
    },
  ],
};
