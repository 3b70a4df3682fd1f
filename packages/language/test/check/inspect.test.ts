import assert from "node:assert/strict";
import { test } from "node:test";
import {
  applyEdits,
  bindNames,
  checkWorkflow,
  listNames,
  parseExpression,
  parseStatements,
  parseWorkflow,
  printStatements,
  schemaAtPath,
  schemaOfExpression,
  scopeAt,
  walkNodes,
  type Catalog,
  type Workflow,
} from "../../src/index.ts";
import { catalog } from "../support/catalog.ts";
import { sourceOf } from "../support/source.ts";

const parse = (statements: string): Workflow => parseWorkflow(sourceOf(statements)).workflow!;
const lastId = (workflow: Workflow): string => [...walkNodes(workflow.steps)].at(-1)!.id;

test("the scope at a node has what it can use, narrowed, with schemas that resolve on their own", () => {
  const workflow = parse(`const found = await crm.findContacts({ query: "a" });
    if (trigger.count > 1) { const hidden = 1; }
    for (const contact of found.records) { if (contact.email) { return; } }`);
  const scope = scopeAt(workflow, catalog, lastId(workflow));
  assert.deepEqual(
    scope.map(({ name }) => name),
    ["trigger", "found", "contact"],
  );
  assert.equal(schemaAtPath(scope[2]!.schema, "email")!.type, "string");
  assert.deepEqual(schemaAtPath(scope[2]!.schema, "manager.manager.email")!.type, ["string", "null"]);
  assert.deepEqual(
    scopeAt(workflow, catalog, workflow.steps[0]!.id).map(({ name }) => name),
    ["trigger"],
  );
});

test("an expression's schema keeps what its source said of it", () => {
  const workflow = parse("const answer = await ai.agent({ tools: [] }); const short = answer.text.trim(); return;");
  const schemaOf = (code: string) =>
    schemaOfExpression(workflow, catalog, lastId(workflow), parseExpression(code).expression!);
  assert.equal(schemaOf('trigger.count > 1 ? short : "none"').contentMediaType, "text/markdown");
  assert.deepEqual(schemaOf("trigger.items.map((item) => item.price > 1)"), {
    type: "array",
    items: { type: "boolean" },
  });
});

test("a name is followed to the input that looks it up, and bound there", () => {
  const workflow = parse(`const channels: Record<string, string> = { sales: named("#sales"), it: named("#it", "C9") };
await chat.post({ channel: channels[trigger.name] ?? trigger.extra.channel ?? named("#general"), text: "a" });`);
  assert.deepEqual(
    listNames(workflow, catalog).map(({ input, lookup, name, id }) => [input, lookup, name, id]),
    [
      ["value", "chat.channel", "#sales", undefined],
      ["value", "chat.channel", "#it", "C9"],
      ["channel", "chat.channel", "#general", undefined],
    ],
  );
  const bound = bindNames(workflow, catalog, (_lookup, name) => name.slice(1).toUpperCase());
  assert.deepEqual(printStatements(bound.steps).match(/named\(.*?\)/g), [
    'named("#sales", "SALES")',
    'named("#it", "C9")',
    'named("#general", "GENERAL")',
  ]);
  assert.deepEqual(checkWorkflow(bound, catalog), []);
});

test("publishing needs a trigger, connections and no loose steps, which a draft may lack", () => {
  const connected: Catalog = {
    apps: catalog.apps.map((app) => ({
      ...app,
      needsConnection: true,
      connections: app.name === "crm" ? ["Sales"] : [],
    })),
  };
  const draft: Workflow = {
    ...parse(`await crm.archive({ id: "a" }, { connection: "Slaes" });
      await email.send({ to: ["a@example.com"], subject: "a" });
      await email.send({ to: ["a@example.com"], subject: "b" });`),
    trigger: null,
    loose: parseStatements("await chat.post({});").nodes!,
  };
  const codes = ["missing-trigger", "missing-connection", "missing-connection", "unreachable"];
  for (const [publish, severity] of [
    [true, "error"],
    [false, "warning"],
  ] as const) {
    assert.deepEqual(
      checkWorkflow(draft, connected, { publish }).map((found) => [found.code, found.severity]),
      codes.map((code) => [code, severity]),
    );
  }
});

test("for a canvas, each uncertain suggestion comes as a repair, and a warning has its subject", () => {
  const workflow = parse("const a = trigger.owner?.mail_to; const b = trigger.email; return `${trigger.note}`;");
  const [, misplaced, empty] = checkWorkflow(workflow, catalog, { interactive: true });
  const repaired = applyEdits(workflow, misplaced!.choices![0]!.edits);
  assert.match(printStatements(repaired.ok ? repaired.workflow.steps : []), /b = trigger.owner.email;/);
  assert.deepEqual(empty!.subject, parseExpression("trigger.note").expression);
});

test("a saved test cannot name a step that does not exist", () => {
  const workflow = {
    ...parse("return;"),
    tests: [{ name: "a", trigger: {}, results: { "crm.archiv": { output: {} } }, expect: {} }],
  };
  assert.deepEqual(
    checkWorkflow(workflow, catalog).map(({ code, suggestions }) => [code, suggestions![0]]),
    [["unknown-step", "crm.archive"]],
  );
});
