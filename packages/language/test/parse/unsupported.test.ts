import assert from "node:assert/strict";
import { test } from "node:test";
import { checkSource } from "../../src/index.ts";
import { catalog } from "../support/catalog.ts";
import { diagnose, FIRST_LINE, sourceOf } from "../support/source.ts";

const STEP = 'crm.getContact({ id: "a" })';

/** Everyday TypeScript, and the form that the message must name. The fault is on the first line. */
const FORMS: [string, string][] = [
  ['let a = ""; switch (trigger.stage) {\ncase "Open": a = "o"; break;\ndefault: return;\n} return a;', "if / else"],
  ["const all = []; for (const tag of trigger.tags) all.push(tag);\nreturn all.join();", "all = [...all, item]"],
  ["let all = []; const n = all.length; all.push(1);", "[...all, item]"],
  [`trigger.tags.forEach(async (tag) => {\nawait ${STEP};\n});`, "for (const item of trigger.tags)"],
  [`const [a, b] = await Promise.all([\n${STEP},\n${STEP}]);\nreturn a.name + b.name;`, "parallel"],
  [
    `const all = await Promise.all(trigger.tags.map(async (id) => {\nreturn await ${STEP};\n}));\nreturn all.length;`,
    "each(",
  ],
  [`const all = trigger.tags.map(async (id) => {\nreturn await ${STEP};\n});`, "each("],
  ["const { name, ...rest } = trigger;\nreturn [name, rest];", "key: undefined"],
  ["return trigger.items.map(({ coupon = trigger.name }) => coupon);", "?? fallback"],
  ["let a = 1; let b = 2; [a, b] = [b, a];", "Assign each one"],
  ["return trigger.items.sort((a, b) => a.price - b.price)[0].sku;", "toSorted"],
  ["return [1.5].map(Math.round);", "(item) => Math.round(item)"],
  ["const today = new Date();\nreturn today.getFullYear() + today.toISOString();", "now()"],
  ["const time = Date.now();\nreturn time - 1;", "now()"],
  ["return new Date(trigger.name) < new Date();", "dates."],
  ["if (trigger.count == 1) return;", "==="],
  ["let total = 0; total += trigger.count + 1;", "total = total + (trigger.count + 1)"],
  ["let total = 0; total++;", "total = total + 1"],
  ["for (let i = 0; i < 3; i++) {\nreturn i;\n}", "for (const item of list)"],
  ["for (const key in trigger) return key;", "Object.keys"],
  [`do {\nawait ${STEP};\n} while (trigger.count > 1);`, "while (true)"],
  ["return /a/.test(trigger.name);", "includes"],
  ['return trigger.name.replace(/\\s+/g, " ");', "replaceAll"],
  ['return trigger.name.match("a");', "code.run"],
  [`return await ${STEP};`, "const result = await"],
  [`return (await ${STEP}).name;`, "const result = await"],
  [`let a = 1; a = await ${STEP};`, "const result = await"],
  [`let a = await ${STEP};\nreturn a.name;`, "const result = await"],
  [`await each(trigger.tags, async (id) => await ${STEP});`, "const result = await"],
  [`await each(trigger.tags, (id) => ${STEP});`, "await crm.getContact"],
  [`${STEP};`, "await crm.getContact"],
  [`const contact = ${STEP};\nreturn contact.name;`, "await crm.getContact"],
  [`${STEP}.then((contact) => contact.name);`, "await"],
  [`await ${STEP}.catch(() => null);`, "try"],
  [`trigger.count > 1 && (await ${STEP});`, "if (condition)"],
  ["each(trigger.tags, async (tag) => {\nreturn tag;\n});", "await before each"],
  ['await crm.getContact("a");', "one object"],
  ["const n = await Math.round(1);", "Remove await"],
  ["return trigger.tags.sort();", "toSorted"],
  ["return trigger.tags.reverse();", "toReversed"],
  ["return [...new Set(trigger.tags)];", "indexOf"],
  ["const seen = new Map();\nseen.set(1, 2);\nreturn seen.get(1);", "object"],
  ["return Math.random() > 0.5;", "code.run"],
  ["return Array.from(trigger.tags);", "[...list]"],
  ["return Object.assign({}, trigger);", "spread"],
  ["console.log(trigger);", "history"],
  [
    'const reply = await fetch("https://example.com");\nconst data = await reply.json();\nreturn data.a;',
    "http.request",
  ],
  ["await new Promise((resolve) => setTimeout(resolve, 10));", "wait.for"],
  ["return process.env.KEY;", "connection"],
  ["function double(n: number) {\nreturn n * 2;\n}\nreturn double(1) + double(2);", "const"],
  [`const load = async () => {\nawait ${STEP};\n};\nawait load();`, "code.run"],
  ["return trigger.items.map((item) => {\nconst a = item.price;\nreturn a;\n});", "one expression"],
  ["const a = { b: 1 }; a.b = 2;", "{ ...value, key: newValue }"],
  ["const a = { b: 1 }; delete a.b;", "new object"],
  ["const a = 1; a = 2;", "let"],
  ["var a = 1;\nreturn a;", "const"],
  ['let a;\na = "b";\nreturn a;', "first value"],
  ["let a = null;\na = 1;\nreturn a;", "string | null"],
  ["const a = 1, b = 2;\nreturn a + b;", "one name"],
  ["return trigger.note!.trim();", "??"],
  ["return (trigger.extra as string).trim();", "String(value)"],
  ["type Row = { a: string };\nlet rows: Row[] = [];", "in place"],
  ['return "note" in trigger;', "!== undefined"],
  [`try { await ${STEP}; } catch (error) { return error instanceof Error ? error.message : ""; }`, "error.message"],
  [`try { await ${STEP}; } catch (error) { throw error; }`, "throw new Error(error.message)"],
  [`try { await ${STEP}; } finally { await ${STEP}; }`, "after try"],
  ['throw "bad";', "throw new Error(text)"],
  ["outer: for (const a of trigger.tags) { break outer; }", "flag"],
  ["await chat.post({ channel: named(trigger.name), text: 'a' });", "fixed name"],
];

test("everyday TypeScript outside the subset gets one error that names the form to use", () => {
  const wrong = FORMS.flatMap(([statements, form]) => {
    const found = diagnose(statements);
    const [only] = found;
    const right =
      found.length === 1 &&
      only!.code === "unsupported-syntax" &&
      only!.line === FIRST_LINE &&
      only!.message.includes(form);
    return right ? [] : [{ statements, found: found.map(({ line, code, message }) => `${line} ${code} ${message}`) }];
  });
  assert.deepEqual(wrong, []);
});

test("so does what stands outside the workflow, however often it is used", () => {
  const cases: [outside: string, statements: string][] = [
    ["const LIMIT = 5;", "await crm.findContacts({ query: 'a', limit: LIMIT }); return LIMIT;"],
    ['import axios from "axios";', "const reply = await axios.get({}); return reply.data;"],
    ["async function tell(text: string) {}", "await tell('a'); tell('b');"],
    ["interface Row { a: string }", "let rows: Row[] = []; return rows;"],
  ];
  for (const [outside, statements] of cases) {
    const { workflow, diagnostics } = checkSource(`${outside}\n${sourceOf(statements)}`, catalog);
    assert.equal(workflow, null);
    assert.deepEqual(
      diagnostics.map(({ code, line }) => [code, line]),
      [["unsupported-syntax", 1]],
      outside,
    );
  }
});

test("a separate mistake is still found", () => {
  const found = diagnose('let n = 0; n += 1;\nawait chat.pots({ channel: "a", text: "b" });');
  assert.deepEqual(
    found.map(({ code }) => code),
    ["unsupported-syntax", "unknown-step"],
  );
});
