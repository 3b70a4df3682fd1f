import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PAGE, withReference } from "../../scripts/docs.ts";
import { builtinCatalog } from "../../src/index.ts";

test("docs/connectors.md is current", () => {
  const page = readFileSync(PAGE, "utf8");
  // The formatter pads tables and escapes punctuation.
  const words = (text) => text.replaceAll(/[\s\\-]+/g, "");
  assert.ok(words(withReference(page)) === words(page), "Run: node packages/connectors/scripts/docs.ts");
});

test("every reference names a lookup, and every summary an input", () => {
  const { apps } = builtinCatalog();
  const lookups = apps.flatMap((app) => app.lookups.map((lookup) => lookup.name));
  for (const { name, input, summary = "" } of apps.flatMap((app) => [...app.steps, ...app.triggers])) {
    for (const [, lookup] of JSON.stringify(input).matchAll(/"x-ref":"(.*?)"/g))
      assert.ok(lookups.includes(lookup), `${name}: ${lookup}`);
    for (const [, field] of summary.matchAll(/\{(\w+)/g)) assert.ok(field in input.properties, `${name}: {${field}}`);
  }
});

test("building the catalog loads no service's SDK", () => {
  const script = `
    import { registerHooks } from "node:module";
    registerHooks({ resolve: (name, context, next) => (console.log(name), next(name, context)) });
    (await import(${JSON.stringify(import.meta.resolve("../../src/index.ts"))})).builtinCatalog();`;
  const loaded = execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  assert.match(loaded, /^zod$/m);
  assert.doesNotMatch(
    loaded,
    /^(undici|openai|nodemailer|sucrase|quickjs.*|@(slack|google|modelcontextprotocol)\/.*)$/m,
  );
});
