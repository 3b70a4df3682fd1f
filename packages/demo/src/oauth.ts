import { Hono, type Context } from "hono";
import type { Company } from "./store.ts";
import { credential, type Env } from "./system.ts";

const LIFETIME_SECONDS = 3600;

export function oauthClient(company: Company, service: string): { clientId: string; clientSecret: string } {
  return { clientId: `heddle-demo-${service}`, clientSecret: credential(company, `${service}-client`) };
}

/** A token carries its own expiry, so that every process can judge it. */
function accessToken(company: Company, service: string, expiry: string): string {
  return `${expiry}.${credential(company, `${service}-token-${expiry}`)}`;
}

export function hasAccessToken(c: Context<Env>, service: string): boolean {
  const token = c.req.header("authorization")?.replace(/^Bearer /, "") ?? "";
  const [expiry = ""] = token.split(".");
  return Number(expiry) > Date.now() && token === accessToken(c.env.company, service, expiry);
}

/** A client-credentials token endpoint. `extra` gives what this service adds to the reply. */
export function oauthRoutes(
  service: string,
  extra: (base: string) => object = () => ({ expires_in: LIFETIME_SECONDS }),
): Hono<Env> {
  return new Hono<Env>().post("/", async (c) => {
    const form = new URLSearchParams(await c.req.text());
    const { clientId, clientSecret } = oauthClient(c.env.company, service);
    const known =
      c.req.header("authorization") === `Basic ${btoa(`${clientId}:${clientSecret}`)}` ||
      (form.get("client_id") === clientId && form.get("client_secret") === clientSecret);
    if (!known) return c.json({ error: "invalid_client", error_description: "invalid client credentials" }, 400);
    if (form.get("grant_type") !== "client_credentials") return c.json({ error: "unsupported_grant_type" }, 400);
    const token = accessToken(c.env.company, service, String(Date.now() + LIFETIME_SECONDS * 1000));
    return c.json({ access_token: token, token_type: "Bearer", ...extra(c.env.base) });
  });
}
