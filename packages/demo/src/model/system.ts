import { Hono } from "hono";
import { arrive, credential, randomId, type DemoSystem, type Env } from "../system.ts";
import type { Company } from "../store.ts";
import { excerpt, valueFor, type Schema } from "./answers.ts";

type Request = {
  messages: { role: string; content: unknown }[];
  tools?: { function: { name: string; parameters: Schema } }[];
};

export const modelKey = (company: Company): string => credential(company, "model");

function reply({ messages, tools = [] }: Request): { delta: object; text: string } {
  const asked = String(messages.find(({ role }) => role === "user")?.content ?? "");
  const material = (asked.split("<data>")[1] ?? asked).replaceAll(/<\/?(data|task)>/g, "");
  const tool = tools.find(({ function: { name } }) => name === "answer")?.function;
  if (!tool) return { delta: { content: excerpt(material) }, text: excerpt(material) };
  const text = JSON.stringify(valueFor(tool.parameters, material));
  return {
    delta: {
      tool_calls: [
        { index: 0, id: randomId("call_", 12), type: "function", function: { name: tool.name, arguments: text } },
      ],
    },
    text,
  };
}

/** OpenAI's streamed Chat Completions, with no model behind it: it quotes its input, and looks nothing up. */
const routes = new Hono<Env>().post("/v1/chat/completions", async (c) => {
  if (c.req.header("authorization") !== `Bearer ${modelKey(c.env.company)}`) {
    return c.json(
      { error: { message: "Incorrect API key provided.", type: "invalid_request_error", code: "invalid_api_key" } },
      401,
    );
  }
  const { delta, text } = reply(await c.req.json());
  await arrive(c.env.company, "ai", "Answered an AI step in place of a model", text);
  const head = {
    id: randomId("chatcmpl-", 12),
    object: "chat.completion.chunk",
    created: Math.floor(Date.now() / 1000),
    model: "stand-in",
  };
  const chunks = [
    { choices: [{ index: 0, delta: { role: "assistant", ...delta }, finish_reason: null }] },
    { choices: [{ index: 0, delta: {}, finish_reason: "content" in delta ? "stop" : "tool_calls" }] },
    { choices: [], usage: { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 } },
  ];
  const events = [...chunks.map((chunk) => JSON.stringify({ ...head, ...chunk })), "[DONE]"];
  return c.body(events.map((data) => `data: ${data}\n\n`).join(""), 200, { "content-type": "text/event-stream" });
});

export const model: DemoSystem = { name: "ai", title: "Stand-in model", routes, connections: () => [] };
