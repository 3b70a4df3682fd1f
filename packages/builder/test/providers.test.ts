import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { after, before, describe, test } from "node:test";
import { LLMock } from "@copilotkit/aimock";
import { createModel } from "../src/models/create-model.ts";
import { type ModelConfig, PROVIDERS, type Turn } from "../src/models/model.ts";

const KEY = "sk-test-0123456789";
const tools = [
  {
    name: "find",
    description: "Finds.",
    parameters: { type: "object" as const, properties: { query: { type: "string" as const } } },
  },
];
const asking = (text: string) => ({ instructions: "Help.", tools, turns: [{ role: "user", text }] as Turn[] });

function modelAt(url: string, provider: ModelConfig["provider"]) {
  return createModel({
    provider,
    model: "test",
    apiKey: KEY,
    baseUrl: provider === "anthropic" ? url : `${url}/v1`,
    fetch,
  });
}

describe("against aimock", () => {
  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 4, logLevel: "silent" });
  const long = JSON.stringify({ query: "Zażółć gęślą jaźń, with “quotes” and a\nline break" });
  let url = "";
  before(async () => {
    mock.onToolResult("second", { content: "Both found." });
    mock.onToolResult("first", { toolCalls: [{ id: "second", name: "find", arguments: '{"query":"b"}' }] });
    mock.onMessage("rounds", { toolCalls: [{ id: "first", name: "find", arguments: '{"query":"a"}' }] });
    mock.onMessage("fragments", {
      toolCalls: [
        { name: "find", arguments: long },
        { name: "find", arguments: '{"query":"other"}' },
      ],
    });
    mock.onMessage("cut", { content: "Half of a", finishReason: "length" });
    mock.onMessage("dies", { toolCalls: [{ name: "find", arguments: long }] }, { truncateAfterChunks: 5, latency: 2 });
    url = await mock.start();
  });
  after(() => mock.stop());

  for (const provider of PROVIDERS) {
    test(`${provider}: arguments that arrive in fragments are joined, call by call`, async () => {
      const seen: string[] = [];
      const { turn, usage } = await modelAt(url, provider).complete({
        ...asking("fragments"),
        onProgress: ({ text }) => seen.push(text),
      });
      assert.deepEqual(
        turn.calls.map((call) => JSON.parse(call.arguments)),
        [JSON.parse(long), { query: "other" }],
      );
      assert.ok(seen.length > 10 && long.startsWith(seen[3]!));
      assert.ok(usage.inputTokens > 0);
    });

    test(`${provider}: several tool rounds`, async () => {
      const request = asking("rounds");
      for (const id of ["first", "second"]) {
        const { turn } = await modelAt(url, provider).complete(request);
        assert.equal(turn.calls[0]?.id, id);
        request.turns.push(turn, { role: "tool", results: [{ id, text: "found" }] });
      }
      assert.equal((await modelAt(url, provider).complete(request)).turn.text, "Both found.");
    });

    test(`${provider}: a cut-off reply is never used, and a dead stream may be tried again`, async () => {
      await assert.rejects(modelAt(url, provider).complete(asking("cut")), { kind: "cut-off", retryable: false });
      await assert.rejects(modelAt(url, provider).complete(asking("dies")), { kind: "unavailable", retryable: true });
    });
  }
});

describe("against a server that says exactly what the providers document", () => {
  let next: { status?: number; headers?: object; body?: object; events?: Record<string, unknown>[] };
  const requests: Record<string, unknown[]>[] = [];
  const server = createServer(async (request, response) => {
    requests.push((await json(request)) as never);
    const { status = 200, headers, body, events } = next;
    response.writeHead(status, { "content-type": events ? "text/event-stream" : "application/json", ...headers });
    response.end(
      events
        ?.map((event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`)
        .join("") ?? JSON.stringify(body),
    );
  });
  const complete = (provider: ModelConfig["provider"], request = asking("hello")) =>
    modelAt(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, provider).complete(request);
  before(() => once(server.listen(0, "127.0.0.1"), "listening"));
  after(() => server.close().closeAllConnections());

  const responses = (output: object[]) => [
    {
      type: "response.completed",
      response: { status: "completed", output, usage: { input_tokens: 9, output_tokens: 3 } },
    },
  ];
  const chat = (delta: object, finish: string | null) => [{ choices: [{ index: 0, delta, finish_reason: finish }] }];
  const messages = (blocks: object[], stop: string) => [
    {
      type: "message_start",
      message: {
        role: "assistant",
        content: [],
        usage: { input_tokens: 5, cache_read_input_tokens: 90, cache_creation_input_tokens: 5, output_tokens: 0 },
      },
    },
    ...blocks.flatMap((block, index) => [
      { type: "content_block_start", index, content_block: block },
      { type: "content_block_stop", index },
    ]),
    { type: "message_delta", delta: { stop_reason: stop }, usage: { output_tokens: 3 } },
    { type: "message_stop" },
  ];

  async function secondRequest(provider: ModelConfig["provider"]) {
    const request = asking("hello");
    const reply = await complete(provider, request);
    // As a workflow's journal would keep it.
    request.turns.push(JSON.parse(JSON.stringify(reply.turn)), {
      role: "tool",
      results: [{ id: "c1", text: "found" }],
    });
    await complete(provider, request);
    return { reply, sent: requests.at(-1)! };
  }

  test("OpenAI gets its reasoning back, and stores nothing", async () => {
    const output = [
      { type: "reasoning", id: "r1", summary: [], encrypted_content: "sealed" },
      { type: "function_call", call_id: "c1", name: "find", arguments: "{}" },
    ];
    next = { events: responses(output) };
    const { sent } = await secondRequest("openai");
    assert.deepEqual(sent.input!.slice(1), [
      ...output,
      { type: "function_call_output", call_id: "c1", output: "found" },
    ]);
    assert.equal(sent.store, false);
  });

  test("Anthropic gets its thinking back, and cached tokens are counted", async () => {
    const blocks = [
      { type: "thinking", thinking: "Hm.", signature: "signed" },
      { type: "tool_use", id: "c1", name: "find", input: {} },
    ];
    next = { events: messages(blocks, "tool_use") };
    const { reply, sent } = await secondRequest("anthropic");
    assert.deepEqual(sent.messages![1], { role: "assistant", content: blocks });
    assert.deepEqual(reply.usage, { inputTokens: 100, outputTokens: 3, cachedTokens: 90 });
  });

  test("Gemini's whole calls, with no index, come back with their signatures", async () => {
    const call = (id: string) => ({
      id,
      type: "function",
      function: { name: "find", arguments: "{}" },
      extra_content: { google: { thought_signature: id } },
    });
    next = { events: chat({ tool_calls: [call("c1"), call("c2")] }, "stop") };
    const { sent } = await secondRequest("compatible");
    assert.deepEqual(sent.messages![2], { role: "assistant", content: null, tool_calls: [call("c1"), call("c2")] });
  });

  test("calls that share an index are told apart by their ids", async () => {
    const call = (id: string) => ({ index: 0, id, function: { name: "find", arguments: `{"query":"${id}"}` } });
    next = { events: [...chat({ tool_calls: [call("a")] }, null), ...chat({ tool_calls: [call("b")] }, "stop")] };
    assert.deepEqual((await complete("compatible")).turn.calls, [
      { id: "a", name: "find", arguments: '{"query":"a"}' },
      { id: "b", name: "find", arguments: '{"query":"b"}' },
    ]);
  });

  test("calls with no id or index, whole, in pieces or with an object for arguments, are told apart", async () => {
    const parts = [
      { name: "find", arguments: { query: "a" } },
      { name: "find", arguments: '{"que' },
      { arguments: 'ry":' },
      { name: "find", arguments: '"b"}' },
    ];
    next = {
      events: [...parts.flatMap((part) => chat({ tool_calls: [{ function: part }] }, null)), ...chat({}, "stop")],
    };
    const { turn, usage } = await complete("compatible");
    assert.deepEqual(
      turn.calls.map((call) => call.arguments),
      ['{"query":"a"}', '{"query":"b"}'],
    );
    assert.equal(new Set(turn.calls.map(({ id }) => id)).size, 2);
    assert.ok(usage.inputTokens > 0 && usage.outputTokens > 0);
  });

  test("arguments that are not JSON are not sent back", async () => {
    next = {
      events: chat({ tool_calls: [{ index: 0, id: "c1", function: { name: "find", arguments: "{a" } }] }, "stop"),
    };
    const { reply, sent } = await secondRequest("compatible");
    assert.equal(reply.turn.calls[0]!.arguments, "{a");
    assert.match(JSON.stringify(sent.messages![2]), /"arguments":"\{\}"/);
  });

  test("a reply that is not streamed is read, without its thoughts, and another kind of server is named", async () => {
    const message = {
      content: "<think>Why? How?</think>\nHello",
      tool_calls: [{ function: { name: "find", arguments: "{}" } }],
    };
    next = { body: { choices: [{ message }], usage: { prompt_tokens: 7, completion_tokens: null } } };
    const { turn, usage } = await complete("compatible");
    assert.deepEqual([turn.text, turn.calls[0]!.name, usage.inputTokens, usage.outputTokens], ["Hello", "find", 7, 0]);
    next = { headers: { "content-type": "text/html" }, body: {} };
    await assert.rejects(complete("compatible"), { kind: "rejected", message: /ends in \/v1/ });
  });

  test("an empty reply is not sent back in a form that the provider refuses", async () => {
    async function sentAfterSilence(provider: ModelConfig["provider"]) {
      const request = asking("hello");
      request.turns.push((await complete(provider, request)).turn, { role: "user", text: "Go on." });
      await complete(provider, request);
      return requests.at(-1)!.messages!;
    }
    next = { events: messages([], "end_turn") };
    assert.deepEqual(await sentAfterSilence("anthropic"), [
      { role: "user", content: "hello" },
      { role: "user", content: "Go on." },
    ]);
    next = { events: chat({}, "stop") };
    assert.deepEqual((await sentAfterSilence("compatible"))[2], { role: "assistant", content: "" });
  });

  const refusals = {
    openai: responses([{ type: "message", content: [{ type: "refusal", refusal: "Not that." }] }]),
    compatible: chat({ refusal: "Not that." }, "stop"),
    anthropic: messages([{ type: "text", text: "Not that." }], "refusal"),
  };

  for (const provider of PROVIDERS) {
    test(`${provider}: a refusal says why`, async () => {
      next = { events: refusals[provider] };
      await assert.rejects(complete(provider), { kind: "refused", retryable: false, message: /Not that\./ });
    });

    test(`${provider}: a stream that ends early, or with an error, may be tried again`, async () => {
      const opening = {
        openai: [],
        compatible: chat({ content: "Hel" }, null),
        anthropic: messages([], "end_turn").slice(0, 1),
      }[provider];
      for (const ending of [
        [],
        [{ type: "error", error: { type: "overloaded_error", message: "Overloaded" }, message: "Overloaded" }],
      ]) {
        next = { events: [...opening, ...ending] };
        await assert.rejects(complete(provider), { kind: "unavailable", retryable: true });
      }
    });

    test(`${provider}: a 429 is sent once and gives its delay, unless the credit is spent`, async () => {
      const before = requests.length;
      next = {
        status: 429,
        headers: { "retry-after": "7" },
        body: { error: { type: "rate_limit_error", message: "Slow down" } },
      };
      await assert.rejects(complete(provider), { kind: "rate-limited", retryable: true, retryAfterMs: 7000 });
      assert.equal(requests.length, before + 1);
      next = {
        status: 429,
        body: { error: { type: provider === "anthropic" ? "enforced_spend_limit_reached" : "insufficient_quota" } },
      };
      await assert.rejects(complete(provider), { kind: "rejected", retryable: false });
    });

    test(`${provider}: an error never repeats the key`, async () => {
      next = { status: 400, body: { error: { message: `Bad key ${KEY}` } } };
      await assert.rejects(
        complete(provider),
        (error: Error) => error.message.includes("Bad key") && !error.message.includes(KEY),
      );
    });
  }
});
