import assert from "node:assert/strict";
import { test } from "node:test";
import {
  checkSource,
  parseField,
  parseStatements,
  parseWorkflow,
  printField,
  printStatements,
  printWorkflow,
  walkNodes,
  type Workflow,
} from "../../src/index.ts";
import { catalog } from "../support/catalog.ts";
import { sourceOf } from "../support/source.ts";

const STATEMENTS = `// Find them
const found = await crm.findContacts({ query: trigger.name });
for (const contact of found.records) {
  await chat.post({ channel: "C1", text: \`Hi
\${contact.nmae}\` });
}
await crm.archive({ id: "a" });`;

const parse = (statements: string, previous?: Workflow): Workflow =>
  parseWorkflow(sourceOf(statements), { previous }).workflow!;
const idsOf = (workflow: Workflow): string[] => Array.from(walkNodes(workflow.steps), ({ id }) => id);

test("a file checks the same however it was saved or typed", () => {
  const clean = sourceOf(STATEMENTS);
  const expected = checkSource(clean, catalog);
  assert.deepEqual(
    expected.diagnostics.map(({ code, line }) => [code, line]),
    [["unknown-field", 10]],
  );
  const variants = {
    crlf: clean.replaceAll("\n", "\r\n"),
    cr: clean.replaceAll("\n", "\r"),
    bom: `\ufeff${clean}`,
    noSemicolons: clean.replaceAll(";", ""),
    singleQuotes: clean.replaceAll('"', "'"),
    comments: clean.replaceAll(";\n", "; // why\n").replaceAll("query:", "/* what */ query:"),
    noBreakSpaces: clean.replaceAll("const ", "const\u00a0"),
    arrow: clean.replace("async run(trigger) {", "run: async (trigger) => {"),
  };
  for (const [name, source] of Object.entries(variants)) {
    const { workflow, diagnostics } = checkSource(source, catalog);
    assert.deepEqual(workflow, expected.workflow, name);
    assert.deepEqual(
      diagnostics.map(({ message, line }) => [message, line]),
      [[expected.diagnostics[0]!.message, 10]],
      name,
    );
  }
  const foreign = checkSource(clean.replaceAll("found", "znalezioneŻółwie").replace(/\bcontact\b/g, "連絡先"), catalog);
  assert.deepEqual(
    foreign.diagnostics.map(({ code, line }) => [code, line]),
    [["unknown-field", 10]],
  );
});

test("a file in another encoding, or an empty one, is refused with the reason", () => {
  assert.match(parseWorkflow(Buffer.from(sourceOf(""), "utf16le").toString()).diagnostics[0]!.message, /UTF-8/);
  assert.match(parseWorkflow("").diagnostics[0]!.message, /export default workflow/);
});

test("comments give titles and directives", () => {
  const { nodes } = parseStatements(
    "// Old note\n\n/** Wait for\n * the export */\n// @for 1, 3\n// @limit 5,000\nwhile (a) {} // not this\nreturn;",
  );
  assert.equal(
    printStatements(nodes!),
    "// Wait for the export\n// @for 1, 3\n// @limit 5000\nwhile (a) {}\nreturn;\n",
  );
  assert.equal(parseStatements("// @limit many\nwhile (a) {}").diagnostics[0]!.code, "invalid-value");
});

test("nodes keep their ids through edits of the code", () => {
  const before = parse(STATEMENTS);
  const [find, loop, post, archive] = idsOf(before);
  assert.deepEqual(idsOf(parse(STATEMENTS.replaceAll("found", "people").replace("Hi", "Hello"), before)), [
    find,
    loop,
    post,
    archive,
  ]);
  const inserted = idsOf(parse(`await crm.archive({ id: "b" });\n${STATEMENTS}`, before));
  assert.deepEqual(inserted.slice(1), [find, loop, post, archive]);
  assert.ok(!idsOf(before).includes(inserted[0]!));
  const wrapped = parse(
    STATEMENTS.replace(/await crm.archive.*/, 'if (trigger.count) { await crm.archive({ id: "c" }); }'),
    before,
  );
  assert.equal(idsOf(wrapped).at(-1), archive);
});

test("loose nodes stay out of the code, and survive an edit of it", () => {
  const before = { ...parse(STATEMENTS), loose: parseStatements('await crm.archive({ id: "loose" });').nodes! };
  assert.ok(!printWorkflow(before).includes("loose"));
  assert.deepEqual(parse("return;", before).loose, before.loose);
});

test("changing a name in the code drops the id that the old name had", () => {
  const post = (channel: string): string => `await chat.post({ channel: ${channel}, text: "a" });\n`;
  const before = parse(post('named("#wins", "C1")'));
  assert.equal(printStatements(parse(post('named("#sales", "C1")'), before).steps), post('named("#sales")'));
  assert.equal(printStatements(parse(post('named("#sales", "C2")'), before).steps), post('named("#sales", "C2")'));
});

test("a field is text, one value, or both", () => {
  assert.deepEqual(parseField("plain").expression, { kind: "literal", value: "plain" });
  assert.deepEqual(parseField("{{ count }}").expression, { kind: "name", name: "count" });
  assert.equal(
    printField(parseField('Hi {{ a.b ?? "}}" }}, {{ { c: { d: 1 }} }}').expression!),
    'Hi {{a.b ?? "}}"}}, {{ { c: { d: 1 } } }}',
  );
  assert.match(parseField("Hi {{a").diagnostics[0]!.message, /never closed/);
  assert.equal(parseField("a\n{{a == b}}").diagnostics[0]!.line, 2);
});
