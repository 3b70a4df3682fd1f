import assert from "node:assert/strict";
import { test } from "node:test";
import { rehearse } from "@heddle/engine";
import type { Catalog, JsonSchema } from "@heddle/language";
import { catalog as base } from "./support/catalog.ts";
import { startChat } from "./support/chat.ts";

const object = (properties: Record<string, JsonSchema>, required: string[] = []): JsonSchema => ({
  type: "object",
  properties,
  required,
});

const catalog: Catalog = {
  apps: [
    ...base.apps,
    {
      name: "desk",
      title: "Desk",
      description: "",
      connector: "desk",
      needsConnection: false,
      lookups: [{ name: "desk.team", title: "Team" }],
      triggers: [
        {
          name: "desk.leadCreated",
          title: "Lead created",
          description: "",
          delivery: "poll",
          input: object({}),
          output: object({ status: { type: "string", enum: ["New", "Working"] }, waitSeconds: { type: "number" } }, [
            "status",
            "waitSeconds",
          ]),
        },
      ],
      steps: [
        {
          name: "desk.createRequest",
          title: "Create a request",
          description: "",
          effect: "write",
          output: object({}),
          input: object(
            {
              title: { type: "string" },
              team: { type: "string", "x-ref": "desk.team" },
              priority: { type: "string", enum: ["normal", "urgent"] },
            },
            ["title"],
          ),
        },
      ],
    },
  ],
};

async function chatAbout(request: string, ...picks: RegExp[]) {
  const options = async () => [
    { id: "T1", name: "Finance" },
    { id: "T2", name: "IT" },
  ];
  const chat = await startChat(null, { tools: { catalog: async () => catalog, options } });
  await chat.say(request);
  for (const pick of picks) await chat.pick(pick);
  return chat;
}

test("a team, a priority and a title that the request holds are each one click", async () => {
  const chat = await chatAbout(
    "open an urgent request for IT to renew the certificates",
    /by hand/,
    /Create a request/,
    /^Renew the certificates$/,
    /“Team” to “IT”/,
    /“Priority” to “urgent”/,
    /That's all/,
  );
  const { calls } = await rehearse({ workflow: chat.view().proposal!.workflow, catalog, trigger: {} });
  assert.deepEqual(calls[0]!.input, { title: "Renew the certificates", team: "T2", priority: "urgent" });
});

test("“it” is not a team, and “a new lead” is not a status", async () => {
  const chat = await chatAbout("when a new lead comes in, open a request about it", /Lead created/, /Create a request/);
  assert.equal((await chat.say("Call them")).question!.text, "Anything else?");
});

test("what the workflow leaves out is said before the proposal and on it, even if a message holds the word", async () => {
  const chat = await chatAbout(
    "when a working lead is created, open a request, except in August",
    /Lead created/,
    /Create a request/,
  );
  const unmet = /“working” and “except in August”/;
  assert.match((await chat.say("A working lead")).question!.text, unmet);
  assert.match((await chat.pick(/That's all/)).proposal!.concerns[0]!, unmet);
});

test("a time span is compared in the field's own unit", async () => {
  const chat = await chatAbout(
    "when a lead is created after over 10 minutes, open a request saying hurry",
    /Lead created/,
    /Create a request/,
    /^Hurry/,
    /Only when Wait seconds/,
    /more than/,
    /^10 minutes/,
  );
  assert.equal(chat.view().question!.text, "Anything else?");
  await chat.pick(/That's all/);
  for (const [waitSeconds, count] of [
    [600, 0],
    [601, 1],
  ] as const) {
    const trigger = { status: "New", waitSeconds };
    assert.equal((await rehearse({ workflow: chat.view().proposal!.workflow, catalog, trigger })).calls.length, count);
  }
});
