import assert from "node:assert/strict";
import { AWKWARD, NO_LISTS, ONE_LINE, type Contract } from "./contract.ts";
import { company, origin, proxy, run, sent } from "./rig.ts";

const BY_STATUS = "it fails by status alone";

const prompted = (step: string, target: RegExp) => ({
  call: () => ({ step, input: { prompt: "A heron" } }),
  target,
  paging: NO_LISTS,
  findsNothing: NO_LISTS,
  awkward: {
    body: `await ${step}({ prompt: trigger.text });`,
    check: () => assert.ok(sent(target).body.includes(JSON.stringify(AWKWARD).slice(1, -1))),
  },
});

export const generalContracts: Contract[] = [
  {
    connector: "weather",
    call: () => ({ step: "weather.forecast", input: { place: "Las Vegas NM", units: "imperial" } }),
    output: {
      place: "Las Vegas, New Mexico, United States",
      timeZone: "America/Denver",
      today: { conditions: "rain", high: 52, rainChance: 85 },
    },
    target: /\/v1\/forecast/,
    failureIn200: {
      reply: { body: { error: true, reason: "No data for this location" } },
      message: /No data for this location/,
    },
    paging: NO_LISTS,
    findsNothing: "a place that is not found is a failure, which its awkward check shows",
    awkward: {
      body: "try { await weather.forecast({ place: trigger.text }); } catch (error) { return error.message; }",
      check(message) {
        assert.match(String(message), /^No place called/);
        assert.equal(new URL(proxy.seen[0]!.line.slice(4), origin).searchParams.get("name"), AWKWARD);
      },
    },
  },
  {
    connector: "feeds",
    call: () => ({ step: "feeds.headlines", input: {} }),
    output: { top: { title: "Otters are back in the city river" } },
    target: /rss\.xml/,
    failureIn200: {
      reply: { body: "<html><body>Please sign in</body></html>" },
      message: /does not give an RSS or Atom feed/,
    },
    paging: "a feed is one document",
    findsNothing: "its trigger's tests cover a feed with no items",
    awkward: {
      body: `const feed = await feeds.read({ url: \`${origin}/${company.id}/feeds/rss.xml?topic=\${trigger.text}\` }); return feed.items[2]?.title ?? null;`,
      check(title) {
        assert.equal(title, "Bakers & brewers share a record wheat harvest");
        assert.deepEqual([...new URL(sent(/rss/).line.slice(4), origin).searchParams], [["topic", AWKWARD]]);
      },
    },
  },
  {
    connector: "http",
    call: () => ({
      step: "http.request",
      connection: "API",
      input: { method: "POST", url: `${origin}/api/notes`, body: { text: "Hello" } },
    }),
    output: { status: 200, body: { received: '{"text":"Hello"}' } },
    target: /\/api\/notes/,
    failureIn200: BY_STATUS,
    refreshes: true,
    mayBeEmpty: true,
    paging: {
      list: async () =>
        (
          await run({
            step: "http.request",
            input: { url: `${origin}/api/rows`, paging: { items: "items", next: "next", cursorParam: "cursor" } },
          })
        ).body,
      target: /\/api\/rows/,
      count: 3,
    },
    findsNothing: "a reply is passed on as it is",
    awkward: {
      body: `await http.request({ url: \`${origin}/api/notes/\${trigger.text}\`, headers: { "x-note": trigger.text.slice(0, -4) } });`,
      check() {
        const { line, headers } = sent(/\/api\/notes/);
        assert.deepEqual(
          [decodeURIComponent(line.split("/")[3]!), headers["x-note"], headers.bcc],
          [AWKWARD, ONE_LINE.slice(0, -4), undefined],
        );
      },
    },
  },
  {
    connector: "openapi",
    call: () => ({ step: "notes.add", input: { title: "Hello" } }),
    output: { id: "1" },
    target: /\/api\/notes/,
    failureIn200: BY_STATUS,
    refreshes: true,
    mayBeEmpty: true,
    paging: "an operation is one request",
    findsNothing: "a reply is passed on as it is",
    awkward: {
      body: "await notes.add({ title: trigger.text });",
      check: () => assert.equal(decodeURIComponent(sent(/\/api\/notes/).line.split("/")[3]!), AWKWARD),
    },
  },
  {
    connector: "mcp",
    call: () => ({ step: "tools.note", input: { text: "Hello" } }),
    output: "done",
    target: /^POST \/mcp/,
    failureIn200: {
      reply: {
        body: {
          jsonrpc: "2.0",
          id: "$id",
          result: { resultType: "complete", isError: true, content: [{ type: "text", text: "The disk is full" }] },
        },
      },
      message: /The disk is full/,
    },
    paging: "a tool is one request",
    findsNothing: "a reply is passed on as it is",
    awkward: {
      body: "await tools.note({ text: trigger.text });",
      check: () => assert.equal(JSON.parse(sent(/mcp/).body).params.arguments.text, AWKWARD),
    },
  },
  {
    connector: "ai",
    ...prompted("ai.write", /chat\/completions/),
    output: { text: "[Demo stand-in, not a model] A heron" },
    failureIn200: {
      reply: {
        headers: { "content-type": "text/event-stream" },
        body: 'data: {"error":{"message":"The model is overloaded"}}\n\n',
      },
      message: /overloaded/,
    },
  },
  {
    connector: "openai",
    ...prompted("openai.generateImage", /images\/generations/),
    output: { mediaType: "image/png" },
    failureIn200: {
      reply: { body: { error: { message: "Rejected by the safety system" } } },
      message: /safety system/,
    },
  },
  {
    connector: "veo",
    ...prompted("veo.generateVideo", /predictLongRunning/),
    output: { progress: { polls: 0 } },
    failureIn200: {
      reply: { body: { name: "1", done: true, response: { raiMediaFilteredReasons: ["It shows a real person"] } } },
      message: /real person/,
    },
  },
  {
    connector: "gemini",
    ...prompted("gemini.generateMusic", /generateContent/),
    output: { mediaType: "audio/mpeg" },
    failureIn200: {
      reply: { body: { promptFeedback: { blockReason: "PROHIBITED_CONTENT" } } },
      message: /PROHIBITED_CONTENT/,
    },
  },
];
