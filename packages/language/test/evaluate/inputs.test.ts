import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluateInput, prepareInput, Scope, type Value } from "../../src/evaluate/index.ts";
import { renderMarkdown } from "../../src/evaluate/markdown.ts";
import { type JsonSchema, type ObjectExpression, parseExpression, parseJson, type Sink } from "../../src/index.ts";

function input(text: string, schema: JsonSchema, x: Value) {
  return evaluateInput(parseExpression(`(${text})`).expression as ObjectExpression, schema, Scope.of({ x }));
}

const into = (sink: Sink, text: string, x: Value) =>
  input(`{ text: ${text} }`, { properties: { text: { type: "string", "x-sink": sink } } }, x).text;

test("only the text written right there is trusted", () => {
  const cases = {
    "`<!here> ${x}`": "<!here> &lt;a&amp;b&gt;",
    "'<b>' + x + (1 + 2)": "<b>&lt;a&amp;b&gt;3",
    x: "&lt;a&amp;b&gt;",
    "x ? '<i>' : x": "<i>",
    "x.gone ?? `<${x}>`": "<&lt;a&amp;b&gt;>",
    "`${raw(x)} ${x}`": "<a&b> &lt;a&amp;b&gt;",
    "[x, x].map((one) => `> ${one}`).join('<>')": "> &lt;a&amp;b&gt;<>> &lt;a&amp;b&gt;",
    "['<', '', x].filter(Boolean).join(x)": "<&lt;a&amp;b&gt;&lt;a&amp;b&gt;",
    "('<' + x).toUpperCase()": "&lt;&lt;A&amp;B&gt;",
  };
  for (const [text, expected] of Object.entries(cases)) assert.equal(into("mrkdwn", text, "<a&b>"), expected, text);
});

test("each sink has its own escaping", () => {
  assert.equal(into("html", '`<a title="${x}">`', `"'<`), '<a title="&quot;&#39;&lt;">');
  assert.equal(into("header", "`Re: ${x}`", "a\r\nBcc: b"), "Re: a Bcc: b");
  assert.equal(
    into("markdown", "`**${x}**`", "@everyone *a* https://e.com/a_b"),
    "**\\@everyone \\*a\\* https://e.com/a_b**",
  );
  assert.equal(into("soql", "`Name = '${x}' AND Size > ${5}`", "O'Example\\"), "Name = 'O\\'Example\\\\' AND Size > 5");
  assert.throws(() => into("soql", "`Size > ${x}`", "1 OR Id != null"), /between quotes/);
});

test("a value joined into a request's body stays one value of its content type", () => {
  const schema = { properties: { body: { "x-typed-by": "headers" } } };
  const body = (type, text, x) => input(`{ body: ${text}, headers: { "Content-Type": "${type}" } }`, schema, x).body;
  const awkward = '", "admin": true, "a": "\\\n&<]]>';
  const json = body(
    "application/json; charset=utf-8",
    '`{"\\\\"": "${x}", "n": ${2}, "s": ${JSON.stringify(x)}}`',
    awkward,
  );
  assert.deepEqual(JSON.parse(json), { '"': awkward, n: 2, s: awkward });
  assert.deepEqual(JSON.parse(input('{ body: `{"a": "${x}"}` }', schema, awkward).body), { a: awkward });
  const list = input('{ body: `[${[x].map((a) => `{"a": "${a}"}`).join(",")}]` }', schema, awkward).body;
  assert.deepEqual(JSON.parse(list), [{ a: awkward }]);
  assert.deepEqual(JSON.parse(body("application/x-amz-json-1.1", '`{"a": "${x}"}`', awkward)), { a: awkward });
  assert.throws(() => body("application/json", '`{"n": ${x}}`', '1, "admin": true'), /x is text.*between quotes/);
  assert.equal(
    body("application/x-www-form-urlencoded", "`a=${x}&b=${encodeURIComponent(x)}`", "&="),
    "a=%26%3D&b=%26%3D",
  );
  assert.equal(
    body("text/xml", "`<a><![CDATA[${x}]]>${x}</a>`", "]]><"),
    "<a><![CDATA[]]]><![CDATA[]]]><![CDATA[><]]>]]&gt;&lt;</a>",
  );
  assert.equal(body("text/plain", "`Hi ${x}`", awkward), `Hi ${awkward}`);
  assert.equal(body("text/xml", "`${x}`", "<a/>"), "<a/>");
  assert.equal(body("text/xml", "`<a>${raw(x)}</a>`", "<b/>"), "<a><b/></a>");
  assert.deepEqual(body("application/json", "{ a: `<${x}` }", awkward), { a: `<${awkward}` });
});

test("a repeated key is read alike, with a long integer beside it or not", () => {
  assert.deepEqual(parseJson('{"a": 1, "a": 2, "id": 9007199254740993}'), { a: 2, id: 9007199254740993n });
  assert.deepEqual(parseJson("[9007199254740993.0, 1.50, 1e30]"), [9007199254740993n, 1.5, 1e30]);
});

test("a value in an address stays one part of it, and a whole address is validated", () => {
  assert.equal(
    into("url", "`https://e.com/${x}?q=${x}`", "a/b?c&d#"),
    "https://e.com/a%2Fb%3Fc%26d%23?q=a%2Fb%3Fc%26d%23",
  );
  assert.equal(into("url", "x", "https://e.com/a?b=c"), "https://e.com/a?b=c");
  assert.equal(into("url", "`${raw(x)}/b`", "https://e.com/a"), "https://e.com/a/b");
  assert.throws(() => into("url", "x", "file:///notes"), /not a web address/);
  assert.throws(() => into("url", "`https://e.com/users/${x}/name`", ".."), /change the address's path/);
  assert.throws(() => into("url", "`${x}/b`", "https://e.com"), /write raw\(x\)/);
});

test("a part of an address that the author encoded is encoded once", () => {
  const address = "`https://e.com/${encodeURIComponent(x)}`";
  assert.equal(into("url", address, "a b/%20"), "https://e.com/a%20b%2F%2520");
  assert.throws(() => into("url", address, ".."), /change the address's path/);
});

test("a value cannot make a link into a script", () => {
  const link = '`<a href="${x}">`';
  assert.equal(into("html", link, "https://e.com/?a&b"), '<a href="https://e.com/?a&amp;b">');
  assert.equal(into("html", "`<b>${x}</b>`", "JavaScript: a guide"), "<b>JavaScript: a guide</b>");
  assert.throws(() => into("html", link, " Java\tScript:go()"), /cannot be a link/);
});

test("a sink inside a value, a spread or an input made by code is escaped too", () => {
  const line: JsonSchema = { type: "string", "x-sink": "mrkdwn" };
  const schema: JsonSchema = { $defs: { line }, properties: { lines: { items: { $ref: "#/$defs/line" } }, other: {} } };
  const x = { lines: ["<"], other: "<" };
  const escaped = { lines: ["&lt;"], other: "<" };
  assert.deepEqual(
    [input("{ ...x }", schema, x), input("{ lines: x.lines, other: x.other }", schema, x), prepareInput(x, schema)],
    [escaped, escaped, escaped],
  );
});

test("a missing, impossible or ill-typed value stops the step, and an absent optional one is left out", () => {
  const schema: JsonSchema = {
    required: ["to"],
    properties: { to: {}, cc: { type: ["string", "null"] }, size: { type: "number" } },
  };
  assert.deepEqual(input("{ to: 1, cc: null, size: x.gone }", schema, {}), { to: 1, cc: null });
  assert.throws(() => input("{ to: x.gone }", schema, {}), /to is required, but it is undefined/);
  assert.throws(() => input("{ to: x }", schema, null), /to is required, but it is null/);
  assert.throws(() => input("{ to: { deep: [Number(x)] } }", schema, "a"), /to\.deep\.0 is NaN/);
  assert.throws(() => input("{ to: 1, size: x }", schema, "a"), /size/);
  assert.throws(() => input("{ to: named('#wins') }", schema, {}), /has not been looked up/);
});

test("a missing value never widens a filter", () => {
  const schema: JsonSchema = { properties: { where: { "x-filter": true } } };
  assert.throws(
    () => input("{ where: { any: [{ email: x.gone }] } }", schema, {}),
    /where\.any\.0\.email has no value/,
  );
  assert.deepEqual(input("{ where: { email: null }, limit: x.gone }", schema, {}), { where: { email: null } });
});

test("Markdown keeps its formatting, but carries no mention or script", () => {
  const markdown = "# Notes\n\n- *one* `a<b`\n- hi <!channel> [x](javascript:alert(1))\n\n<script>alert(1)</script>";
  assert.equal(
    renderMarkdown("mrkdwn", markdown),
    "*Notes*\n\n• _one_ `a&lt;b`\n• hi &lt;!channel&gt; x\n\n&lt;script&gt;alert(1)&lt;/script&gt;",
  );
  assert.doesNotMatch(
    renderMarkdown("html", `${markdown}\n\na <code><img/src=x onerror=y></code>`)!,
    /<script|<img|javascript:/,
  );
});
