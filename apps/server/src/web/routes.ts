import { fileURLToPath } from "node:url";
import type { Settings } from "@heddle/platform";
import { Hono } from "hono";
import { accepts } from "hono/accepts";
import type { HttpContext, HttpEnv } from "../http/context.ts";
import { type Asset, assetFinder, type Encoding } from "./assets.ts";
import { proxyToDevServer } from "./dev-proxy.ts";

const BUILT_APP = fileURLToPath(new URL("../../../web/out/", import.meta.url));

export function webRoutes(settings: Settings, root = BUILT_APP): Hono<HttpEnv> {
  const { webDevUrl } = settings;
  if (webDevUrl) return new Hono<HttpEnv>().all("*", (c) => proxyToDevServer(c, webDevUrl));

  const find = assetFinder(root, settings);
  return new Hono<HttpEnv>().get("*", async (c) => {
    const path = c.req.path.replace(/\/$/, "") || "/index";
    const asset = (await find(path)) ?? (await find(`${path}.html`));
    if (asset) return send(c, asset, 200);
    const missing = await find("/404.html");
    return missing ? send(c, missing, 404) : c.text("The web app is not built. Start Heddle with `npm start`.\n", 404);
  });
}

async function send(c: HttpContext, { headers, compressible, body }: Asset, status: number): Promise<Response> {
  if (status === 200 && c.req.header("if-none-match") === headers.etag)
    return new Response(null, { status: 304, headers });

  const takes = (encoding: Encoding): boolean =>
    accepts(c, { header: "Accept-Encoding", supports: [encoding], default: "" }) === encoding;
  const encoding = compressible ? (["br", "gzip"] as const).find(takes) : undefined;
  return new Response((await body(encoding ?? "identity")) as Uint8Array<ArrayBuffer>, {
    status,
    headers: encoding ? { ...headers, "content-encoding": encoding } : headers,
  });
}
