import { parseJson, stringifyJson } from "@heddle/language/values/json";
import { rpcClient } from "./harness.ts";

export const PASSWORD = "a long enough password";

/** What a browser does: it keeps cookies, names its origin, and shows where it is redirected. */
export function visitor(url: string, headers: Record<string, string> = {}) {
  const cookies = new Map<string, string>();
  const cookie = () => [...cookies].map(([name, value]) => `${name}=${value}`).join("; ");

  async function send(path: string, body?: object, more: Record<string, string> = {}) {
    const post = body && { "content-type": "application/json", origin: url };
    const response = await fetch(new URL(path, url), {
      method: body ? "POST" : "GET",
      redirect: "manual",
      headers: { cookie: cookie(), connection: "close", ...post, ...headers, ...more },
      body: body && stringifyJson(body),
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      cookies.set(name!, value!);
    }
    const text = await response.text();
    const isJson = text && response.headers.get("content-type")?.includes("json");
    // oxlint-disable-next-line typescript/no-explicit-any
    const json: any = isJson ? parseJson(text) : undefined;
    return {
      status: response.status,
      headers: response.headers,
      location: response.headers.get("location") ?? json?.url,
      json,
    };
  }

  return {
    send,
    cookie,
    session: async () => (await send("/api/session")).json,
    signUp: (email: string, more?: Record<string, string>) =>
      send("/api/auth/sign-up/email", { name: "Test Account", email, password: PASSWORD }, more),
    signIn: (email: string, password = PASSWORD) => send("/api/auth/sign-in/email", { email, password }),
    call: ((name, input) => rpcClient(url, { cookie: cookie(), origin: url })(name, input)) as ReturnType<
      typeof rpcClient
    >,
  };
}

/** Opens the live events stream. `next` gives each event, and undefined once the server ends it. */
export async function listen(url: string, topics: string, headers: Record<string, string>) {
  const response = await fetch(`${url}/api/events?topics=${topics}`, { headers });
  const reader = response.body!.pipeThrough(new TextDecoderStream()).getReader();
  let buffer = "";
  return {
    status: response.status,
    close: () => reader.cancel(),
    async next() {
      for (;;) {
        const found = /^data: (.*)\n\n/m.exec(buffer);
        if (found) {
          buffer = buffer.slice(found.index + found[0].length);
          return JSON.parse(found[1]!);
        }
        const { done, value } = await reader.read();
        if (done) return undefined;
        buffer += value;
      }
    },
  };
}
