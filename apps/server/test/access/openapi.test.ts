import assert from "node:assert/strict";
import { test } from "node:test";
import { operations } from "@heddle/platform";
import * as fc from "fast-check";
import { startHeddle } from "../harness.ts";
import { serveLocally } from "../platform/local-server.ts";
import { workflowSource } from "../platform/sources.ts";
import { arbitraryFor, type Schema } from "./arbitrary.ts";
import { restDoor } from "./doors.ts";
import { forbidOutsideConnections, furnishedWorkspace } from "./world.ts";

const REQUESTS = Number(process.env.HEDDLE_FUZZ_REQUESTS ?? 10);
const SEED = Number(process.env.HEDDLE_FUZZ_SEED ?? 1);

/** What stops or removes things goes last, so that the rest finds them in working order. */
const ENDS_THINGS = /\.(delete|remove|disable|archive|pause|cancel|revoke\w*|leave|set)$/;

function inputSchema({ parameters, requestBody }: Schema): Schema {
  const body = requestBody?.content["application/json"].schema ?? { properties: {}, required: [] };
  return {
    type: "object",
    properties: {
      ...body.properties,
      ...Object.fromEntries(parameters.map((each: Schema) => [each.name, each.schema])),
    },
    required: [
      ...body.required,
      ...parameters.filter((each: Schema) => each.required).map((each: Schema) => each.name),
    ],
  };
}

test("requests generated from the OpenAPI description cause no 500", async (t) => {
  const outside = forbidOutsideConnections();
  const refuser = await serveLocally((_request, response) => response.writeHead(400).end());
  const heddle = await startHeddle({ env: { HEDDLE_ALLOW_HOSTS: refuser.host } });
  t.after(() => Promise.all([heddle.stop(), refuser.stop()]));
  const team = await furnishedWorkspace(heddle, "fuzzed");
  const document = (await (await fetch(`${heddle.url}/api/openapi.json`)).json()) as Schema;

  const source = workflowSource("Generated", "return trigger.body.n;");
  const byName = {
    baseUrl: [refuser.url],
    source: [source],
    content: [source],
    workflow: [(await team.call("workflows.get", { id: team.workflowId })).workflow],
    workflowId: [team.workflowId],
    channel: ["#sales"],
    lookup: ["slack.channel"],
    email: ["someone@example.com"],
    timeZone: ["UTC"],
  };
  const described = Object.entries<Schema>(document.paths)
    .flatMap(([path, methods]) =>
      Object.entries<Schema>(methods).map(([method, entry]) => ({
        entry,
        name: entry.operationId as string,
        method: method.toUpperCase() as "GET",
        path: path.slice("/api".length),
      })),
    )
    .sort((a, b) => Number(ENDS_THINGS.test(a.name)) - Number(ENDS_THINGS.test(b.name)));
  assert.deepEqual(
    operations.filter(({ name }) => !described.some((each) => each.name === name)),
    [],
  );

  const send = restDoor(heddle.url);
  const faults: string[] = [];
  let [sent, accepted] = [0, 0];
  for (const operation of described) {
    // A conversation is its member's own; everything else gets a caller whom an earlier request cannot have removed.
    const { token } = operation.name.startsWith("conversations.") ? team : await team.member("owner");
    const ownKind = team.ids.filter((id) =>
      id.startsWith(operation.name.startsWith("workflows.") ? "wf_" : operation.name.slice(0, 3)),
    );
    const known = {
      ids: [...team.ids, ...ownKind.flatMap((id) => Array(20).fill(id))],
      byName,
      components: document.components.schemas,
    };
    const schema = inputSchema(operation.entry);
    const numRuns = Object.keys(schema.properties).length > 0 ? REQUESTS : 1;
    for (const input of await fc.sample(arbitraryFor(schema, known), { numRuns, seed: SEED + sent })) {
      const { status, text } = await send(token, operation, input as object);
      if (status >= 500) faults.push(`${operation.name} ${fc.stringify(input).slice(0, 300)}: ${text.slice(0, 200)}`);
      sent++;
      if (status === 200) accepted++;
    }
  }
  t.diagnostic(`${sent} requests to ${described.length} operations; ${accepted} were accepted`);
  assert.deepEqual(faults, []);
  assert.deepEqual(outside, []);
  assert.ok(accepted > sent / 4, "too few requests reached a handler");
});
