import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { runTests } from "@heddle/engine";
import { checkSource, type Diagnostic } from "@heddle/language";
import { FUNCTIONS, LIST_METHODS, TEXT_METHODS } from "@heddle/language/library/functions";
import { builtinCatalog } from "@heddle/connectors";
import { typeCheck } from "../../../packages/language/test/support/typescript.ts";

const page = readFileSync(new URL("../../../docs/language.md", import.meta.url), "utf8");
const catalog = builtinCatalog();

function asFile(code: string): string {
  if (code.includes("export default")) return code;
  const imports = 'import { workflow, triggers, each, code, http, slack } from "./heddle.sdk";';
  return `${imports}\nexport default workflow({ name: "Example", trigger: triggers.webhook({}), async run(trigger) {\n${code}\n} });`;
}

const examples = Array.from(page.matchAll(/```ts\n([^]*?)```/g), ([, code]) => asFile(code!));
const isNameToLookUp = ({ code, severity }: Diagnostic): boolean => code === "unresolved" && severity === "warning";

test("the page's examples pass the checker, tsc and their own tests", async () => {
  assert.ok(examples.length >= 3);
  assert.deepEqual(typeCheck(catalog, examples).flat(), []);
  const outcomes = [];
  for (const source of examples) {
    const { workflow, diagnostics } = checkSource(source, catalog);
    assert.deepEqual(
      diagnostics.filter((found) => !isNameToLookUp(found)),
      [],
    );
    outcomes.push(...(await runTests(workflow!, catalog)));
  }
  assert.deepEqual(
    outcomes.map(({ problems }) => problems),
    [[], []],
  );
});

test("each example of a diagnostic gives just that one", () => {
  const rows = [...page.split("## Types and diagnostics")[1]!.matchAll(/^\| `([a-z-]+)` +\| `(.*?)`/gm)];
  assert.ok(rows.length >= 13);
  for (const [, code, example] of rows) {
    assert.deepEqual(
      checkSource(asFile(example!), catalog).diagnostics.map((found) => found.code),
      [code],
      example,
    );
  }
});

test("the page lists the whole library", () => {
  for (const name of [...FUNCTIONS.keys(), ...TEXT_METHODS.keys(), ...LIST_METHODS]) {
    assert.match(page, new RegExp(`[\`.]${name.split(".").at(-1)}[\`(]`), name);
  }
});
