import assert from "node:assert/strict";
import { test } from "node:test";
import { examples, good, REQUEST, source, task } from "./support/big-wins.ts";
import { call, planOf, type Scripts, startChat } from "./support/chat.ts";

const fenced = `Here it is:\n\`\`\`typescript\n${source}\n\`\`\`\nIt calls post({ … });`;
const { touches: _touches, ...untouched } = task;

const slips: Record<string, Scripts> = {
  "fences its code": { plan: planOf(fenced) },
  "puts prose around its code": { plan: planOf(`Sure!\n${source}\nThat should do it.`) },
  "answers with code and no call": { plan: { text: fenced } },
  "writes a call as text": {
    converse: { text: `<tool_call>\n${JSON.stringify({ name: "save_task", arguments: task })}\n</tool_call>` },
  },
  "writes only the arguments": { audit: { text: '```json\n{ "misses": [] }\n```' } },
  "gives values in other forms": {
    converse: call("save_task", {
      ...untouched,
      requirements: JSON.stringify(task.requirements),
      values: task.values.map((each) => ({ ...each, value: Number(each.value) || each.value })),
    }),
    plan: call("submit_plan", { source, triggerServes: ["1"] }),
    examples: call("submit_examples", {
      examples: examples.map((example) => ({ ...example, event: JSON.parse(example.event) })),
    }),
  },
};

for (const [slip, scripts] of Object.entries(slips)) {
  test(`a model that ${slip} still gets to a proposal in four calls`, async () => {
    const chat = await startChat({ ...good, ...scripts });
    await chat.say(REQUEST);
    const { status, usage } = await chat.pick(/^Yes/);
    assert.deepEqual([status, usage.calls], ["proposed", 4]);
  });
}

test("an audit under a wrong name is not taken for an empty one", async () => {
  const chat = await startChat({ ...good, audit: call("report", { problems: ["EMEA is missing"] }) });
  await chat.say(REQUEST);
  assert.equal((await chat.pick(/^Yes/)).proposal, null);
});

test("a model that never calls a tool is named as the cause, and its code and claims mislead nobody", async () => {
  for (const text of [fenced, '{"name": "save_task", "arguments": {"summary": "Post']) {
    const { messages } = await (await startChat({ converse: { text } })).say(REQUEST);
    assert.match(messages[1]!.text, /never called a tool.*Settings/);
  }
  const { messages } = await (await startChat({ converse: { text: "Done! It is live." } })).say(REQUEST);
  assert.equal(messages.at(-1)!.text, "Nothing has been built yet.");
});
