import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { createModel } from "../src/models/create-model.ts";
import { folderResponder, recording, replaying, type Responder, startRelay } from "../src/relay/index.ts";

const folder = mkdtempSync(join(tmpdir(), "heddle-relay-"));
after(() => rmSync(folder, { recursive: true }));

async function asker(respond: Responder) {
  const relay = await startRelay(respond);
  after(relay.close);
  const model = createModel({ provider: "compatible", model: "relay", apiKey: "", baseUrl: relay.url, fetch });
  return async (tool: string, text: string) =>
    (
      await model.complete({
        instructions: "Help.",
        turns: [{ role: "user", text }],
        tools: [{ name: tool, description: "", parameters: {} }],
      })
    ).turn;
}

async function written(name: string) {
  while (!existsSync(join(folder, name))) await sleep(20);
  return readFileSync(join(folder, name), "utf8");
}

test("a request goes to the folder, a bad reply is explained, and a good one is streamed", async () => {
  const answer = (await asker(folderResponder(folder)))("find", "Where is it?");
  assert.match(await written("001.request.md"), /# Instructions\n\nHelp\.[^]*## find[^]*# Input\n\nWhere is it\?/);
  writeFileSync(join(folder, "001.reply.json"), '{"call": "find"}');
  assert.match(await written("001.error.txt"), /call/);
  writeFileSync(
    join(folder, "001.reply.json"),
    JSON.stringify({ calls: [{ name: "find", arguments: { query: "é".repeat(100) } }] }),
  );
  assert.deepEqual(JSON.parse((await answer).calls[0]!.arguments), { query: "é".repeat(100) });
});

test("a recording replays in another order, with this run's paths, dates and ids", async () => {
  const file = join(folder, "recording.json");
  const request = (path: string, day: string, id: string) =>
    `The folder is ${path}. Today is ${day}. The channel is ${id}.`;
  const record = await asker(
    recording(
      ({ kind }) => ({ text: kind === "plan" ? "/var/run-a1/files/q1.csv 2027-01-04 C04AB12CD" : "Fine" }),
      file,
    ),
  );
  await record("plan", request("/var/run-a1/files", "2027-01-04", "C04AB12CD"));
  await record("audit", "Well?");

  const replay = await asker(replaying(file));
  assert.equal((await replay("audit", "Well?")).text, "Fine");
  assert.equal(
    (await replay("plan", request("/srv/other/b2/files", "2028-05-06", "C99ZZ88YY"))).text,
    "/srv/other/b2/files/q1.csv 2028-05-06 C99ZZ88YY",
  );
  await assert.rejects(replay("plan", "Again"), /no more replies/);
});
