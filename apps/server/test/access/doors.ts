import { Agent, request } from "node:http";
import { text } from "node:stream/consumers";
import { stringifyJson } from "@heddle/language/values/json";
import { ERROR_STATUS, type Operation } from "@heddle/platform";

type Reply = { status: number; text: string };
export type Door = (
  token: string | undefined,
  operation: Pick<Operation, "name" | "method" | "path">,
  input: object,
) => Promise<Reply>;

const agent = new Agent({ keepAlive: true });

// Thousands of requests are made, and `fetch` costs several times as much.
function send(url: string, method: string, path: string, token: string | undefined, body?: unknown): Promise<Reply> {
  const headers = {
    "content-type": "application/json",
    accept: "application/json, text/event-stream",
    ...(token && { authorization: `Bearer ${token}` }),
  };
  return new Promise((resolve, reject) => {
    request(url, { method, path, headers, agent }, async (reply) =>
      resolve({ status: reply.statusCode!, text: await text(reply) }),
    )
      .on("error", reject)
      .end(body === undefined ? undefined : stringifyJson(body));
  });
}

const asText = (value: unknown) => (typeof value === "string" ? value.toWellFormed() : stringifyJson(value));

export function restDoor(url: string): Door {
  return (token, { method, path }, input) => {
    const rest: Record<string, unknown> = { ...input };
    const filled = path.replaceAll(/\{(\w+)\}/g, (_, name) => {
      const value = rest[name] ?? "absent";
      delete rest[name];
      return encodeURIComponent(asText(value));
    });
    if (method !== "GET" && method !== "DELETE") return send(url, method, `/api${filled}`, token, rest);
    const query = Object.entries(rest).flatMap(([name, value]) => [value].flat().map((item) => [name, asText(item)]));
    return send(url, method, `/api${filled}?${new URLSearchParams(query as [string, string][])}`, token);
  };
}

/** A tool's error is given the status that REST has for it. */
export function mcpDoor(url: string): Door {
  return async (token, { name }, input) => {
    const params = { name: "call_operation", arguments: { name, input } };
    const reply = await send(url, "POST", "/mcp", token, { jsonrpc: "2.0", id: 1, method: "tools/call", params });
    if (reply.status !== 200) return reply;
    const { content, isError } = JSON.parse(/^data: (.*)$/m.exec(reply.text)![1]!).result;
    const code: keyof typeof ERROR_STATUS = isError && JSON.parse(content[0].text).error.code;
    return { status: isError ? ERROR_STATUS[code] : 200, text: content[0].text };
  };
}
