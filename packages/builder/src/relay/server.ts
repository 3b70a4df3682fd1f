import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate as nextTurn } from "node:timers/promises";
import { countTokens } from "../models/count-tokens.ts";
import { describeRequest, type RelayRequest, type Reply, requestSchema, type Responder } from "./exchange.ts";

export type Relay = { url: string; close(): Promise<void> };

const FRAGMENT = /.{1,24}/gsu;
const HOLD_MS = 2000;

function deltasOf({ text = "", refusal, calls = [] }: Reply): object[] {
  return [
    { role: "assistant" },
    ...(text.match(FRAGMENT) ?? []).map((content) => ({ content })),
    ...(refusal ? [{ refusal }] : []),
    ...calls.flatMap(({ name, arguments: input }, index) => [
      { tool_calls: [{ index, id: `call_${index}`, type: "function", function: { name, arguments: "" } }] },
      ...(JSON.stringify(input).match(FRAGMENT) ?? []).map((part) => ({
        tool_calls: [{ index, function: { arguments: part } }],
      })),
    ]),
  ];
}

function startStream(response: ServerResponse): void {
  if (!response.headersSent) response.writeHead(200, { "content-type": "text/event-stream" });
}

function fail(response: ServerResponse, status: number, message: string): void {
  const body = JSON.stringify({ error: { message, type: "relay_error" } });
  if (response.headersSent) response.end(`data: ${body}\n\n`);
  else
    response
      .writeHead(status, { "content-type": "application/json", ...(status === 429 && { "retry-after-ms": "50" }) })
      .end(body);
}

async function stream(response: ServerResponse, { body }: RelayRequest, reply: Reply): Promise<void> {
  const send = (chunk: object): boolean =>
    response.write(
      `data: ${JSON.stringify({ id: "relay", object: "chat.completion.chunk", created: 0, model: body.model, ...chunk })}\n\n`,
    );
  const deltas = deltasOf(reply);
  startStream(response);
  for (const delta of reply.dies ? deltas.slice(0, Math.ceil(deltas.length / 2)) : deltas) {
    send({ choices: [{ index: 0, delta, finish_reason: null }] });
    await nextTurn();
  }
  if (reply.stalls) return;
  if (reply.dies) return void response.destroy();
  send({
    choices: [
      { index: 0, delta: {}, finish_reason: reply.cutOff ? "length" : reply.calls?.length ? "tool_calls" : "stop" },
    ],
  });
  const [input, output] = [countTokens([body.messages, body.tools]), countTokens(reply)];
  send({ choices: [], usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output } });
  response.end("data: [DONE]\n\n");
}

async function handle(incoming: IncomingMessage, response: ServerResponse, respond: Responder): Promise<void> {
  if (incoming.method !== "POST" || incoming.url !== "/v1/chat/completions")
    return fail(response, 404, "The relay serves POST /v1/chat/completions only.");
  const body = requestSchema.safeParse(await json(incoming)).data;
  if (!body?.stream) return fail(response, 400, "The relay takes streamed Chat Completions requests only.");
  const gone = new AbortController();
  response.on("close", () => gone.abort());
  const request = {
    kind: body.tools?.[0]?.function.name ?? "text",
    text: describeRequest(body),
    body,
    signal: gone.signal,
  };
  // A reply may be minutes away, and a silent connection would be given up on.
  const holding = setInterval(() => (startStream(response), response.write(": waiting\n\n")), HOLD_MS);
  try {
    const reply = await respond(request);
    if (reply.status) fail(response, reply.status, reply.text ?? "The relay was told to fail.");
    else await stream(response, request, reply);
  } finally {
    clearInterval(holding);
  }
}

/** An OpenAI-compatible server on loopback, whose replies come from `respond`. Usage is counted with a real tokenizer. */
export async function startRelay(respond: Responder, port = 0): Promise<Relay> {
  const server = createServer((incoming, response) => {
    handle(incoming, response, respond).catch((error: unknown) =>
      fail(response, 400, error instanceof Error ? error.message : String(error)),
    );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
