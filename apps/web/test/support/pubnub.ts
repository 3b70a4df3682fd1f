import { EventEmitter, once } from "node:events";
import { serveLocally } from "../../../server/test/platform/local-server.ts";

const TOKEN = "read-token";

/** The parts of PubNub's HTTP protocol that a grant, a publish and a subscription use. */
export async function startPubNub(): Promise<{ env: Record<string, string>; stop(): Promise<void> }> {
  const published: { c: string; d: unknown }[] = [];
  const news = new EventEmitter();
  const cursor = (): object => ({ t: String(published.length + 1), r: 1 });

  async function answer({ pathname, searchParams }: URL): Promise<unknown> {
    const parts = pathname.split("/").map(decodeURIComponent);
    if (parts[2] === "pam") return { status: 200, data: { token: TOKEN } };
    if (parts[1] === "publish") {
      published.push({ c: parts[5]!, d: JSON.parse(parts[7]!) });
      news.emit("message");
      return [1, "Sent", String(published.length)];
    }
    if (searchParams.get("auth") !== TOKEN) return undefined;
    const seen = Number(searchParams.get("tt") ?? 0) - 1;
    if (parts[2] !== "subscribe" || seen < 0) return { status: 200, t: cursor(), m: [] };
    if (seen === published.length) await once(news, "message");
    const messages = published.slice(seen).filter(({ c }) => parts[4]!.split(",").includes(c));
    return { t: cursor(), m: messages.map((message) => ({ ...message, a: "0", f: 0, p: cursor(), k: "subscribe" })) };
  }

  const server = await serveLocally(async (request, response) => {
    const body = await answer(new URL(request.url!, "http://pubnub"));
    response.writeHead(body ? 200 : 403, { "content-type": "text/javascript", "access-control-allow-origin": "*" });
    response.end(JSON.stringify(body ?? { status: 403 }));
  });
  const keys = {
    PUBNUB_PUBLISH_KEY: "publish",
    PUBNUB_SUBSCRIBE_KEY: "subscribe",
    PUBNUB_SECRET_KEY: "secret",
  };
  return { env: { ...keys, PUBNUB_ORIGIN: server.url }, stop: server.stop };
}
