import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import {
  checkSource,
  checkWorkflow,
  parseExpression,
  parseField,
  parseStatements,
  parseWorkflow,
  printField,
  printWorkflow,
} from "../../src/index.ts";
import { workflowSchema } from "../../src/stored/schema.ts";
import * as arbitrary from "../support/arbitrary.ts";
import { catalog } from "../support/catalog.ts";
import { Chance } from "../support/chance.ts";
import { generateWorkflow } from "../support/generate.ts";
import { runs, seeds } from "../support/runs.ts";

test("printing and then parsing gives the same tree, which the schema accepts and the checker survives", () => {
  const property = fc.property(arbitrary.workflow, (workflow) => {
    const source = printWorkflow(workflow);
    const parsed = parseWorkflow(source, { previous: workflow });
    assert.deepEqual(parsed.diagnostics, [], source);
    assert.deepEqual(parsed.workflow, workflow, source);
    assert.equal(workflowSchema.safeParse(workflow).error, undefined);
    checkWorkflow(workflow, catalog);
  });
  fc.assert(property, { seed: 1, numRuns: runs(200) });
});

test("so does printing and parsing a canvas field", () => {
  const property = fc.property(arbitrary.expression, (expression) => {
    assert.deepEqual(
      parseField(printField(expression)).expression,
      structuredClone(expression),
      printField(expression),
    );
  });
  fc.assert(property, { seed: 2, numRuns: runs(300) });
});

const TOKENS =
  '( ) { } [ ] ` ${ " , ; : ? ?. . ... => = < > ! await async const let return break null undefined trigger each 0 1n /a/ \n // /* \\ \0 as typeof [] {} .map .length .reduce Object Math named('.split(
    " ",
  );

test("no text makes the parser or the checker throw, and what cannot be read gets an error", () => {
  for (const seed of seeds(400)) {
    const chance = new Chance(seed);
    const tokens = generateWorkflow(seed % 50).source.match(/"[^"\n]*"|\w+|\s+|[^]/g)!;
    for (let changes = 1 + chance.below(3); changes > 0; changes--) {
      tokens.splice(
        chance.below(tokens.length),
        chance.below(3),
        ...chance.some(0, 2, () => chance.pick(chance.oneIn(2) ? TOKENS : tokens)),
      );
    }
    const { workflow, diagnostics } = checkSource(tokens.join(""), catalog);
    assert.ok(workflow !== null || diagnostics.some(({ severity, line }) => severity === "error" && line! >= 1));
    assert.ok(
      diagnostics.every(({ code }) => code !== "too-large"),
      tokens.join(""),
    );
    const soup = chance.some(0, 12, () => chance.pick(TOKENS)).join(" ");
    for (const found of [parseExpression(soup), parseStatements(soup), parseField(`{{${soup}}}`)]) {
      assert.equal(Object.values(found).includes(null), found.diagnostics.length > 0, soup);
      assert.ok(
        found.diagnostics.every(({ code }) => code !== "too-large"),
        soup,
      );
    }
  }
});
