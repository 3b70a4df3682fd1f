import assert from "node:assert/strict";
import { test } from "node:test";
import { checkSource, parseWorkflow, printWorkflow } from "../../src/index.ts";
import { workflowSchema } from "../../src/stored/schema.ts";
import { catalog } from "../support/catalog.ts";
import { generateWorkflow } from "../support/generate.ts";
import { seeds } from "../support/runs.ts";
import { typeCheck } from "../support/typescript.ts";

const sound = seeds(150).map((seed) => generateWorkflow(seed));
const spoilt = seeds(250).map((seed) => generateWorkflow(seed, true));

test("sound workflows get no diagnostics, and come back the same from their code", () => {
  for (const { source } of sound) {
    const { workflow, diagnostics } = checkSource(source, catalog);
    assert.deepEqual(diagnostics, [], source);
    assert.deepEqual(parseWorkflow(printWorkflow(workflow!), { previous: workflow }).workflow, workflow);
    assert.equal(workflowSchema.safeParse(workflow).error, undefined);
  }
});

test("one mistake gives one error, of its kind and on its line", () => {
  for (const { source, mistake } of spoilt) {
    const found = checkSource(source, catalog).diagnostics.filter(({ severity }) => severity === "error");
    const expected = [{ code: mistake!.code, line: mistake!.line, severity: "error" }];
    assert.deepEqual(
      found.map(({ code, line, severity }) => ({ code, line, severity })),
      expected,
      `${source}\n${JSON.stringify([mistake, found])}`,
    );
  }
});

test("tsc accepts the printed code of what is sound, and rejects each mistake that types can express", () => {
  const printed = sound.map(({ source }) => printWorkflow(parseWorkflow(source).workflow!));
  const typed = spoilt.filter(({ mistake }) => mistake!.typed);
  const errors = typeCheck(catalog, [...printed, ...typed.map(({ source }) => source)]);
  printed.forEach((source, index) => assert.deepEqual(errors[index], [], `${source}\n${errors[index]}`));
  typed.forEach(({ source, mistake }, index) =>
    assert.notDeepEqual(errors[printed.length + index], [], `${source}\n${JSON.stringify(mistake)}`),
  );
});
