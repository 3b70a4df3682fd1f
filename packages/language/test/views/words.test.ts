import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import {
  applyEdits,
  checkWorkflow,
  describeChange,
  describeCondition,
  describeExpression,
  describeFailure,
  describeFinding,
  labelled,
  diffWorkflows,
  outlineWorkflow,
} from "../../src/index.ts";
import { evaluate, parseExpression, parseWorkflow, Scope, toExpression } from "../../src/index.ts";
import { workflow as anyWorkflow } from "../support/arbitrary.ts";
import { app, object, step, text } from "../support/catalog.ts";
import { runs } from "../support/runs.ts";

const post = step("chat.post", object({ channel: text, text }), object({}), { summary: "Post to {channel}" });
const catalog = { apps: [app("chat", [post])] };

const { workflow } = parseWorkflow(`export default workflow({
  name: "Example",
  trigger: triggers.schedule({ cron: "0 8 * * 1-5", timeZone: "Europe/Warsaw" }),
  async run(trigger) {
    // Tell nobody
    await chat.post({ channel: named("#all"), text: "One\\nTwo" });
    if (trigger.record.Amount > 50000) {
      await chat.post({ channel: named("#wins"), text: \`Won \${trigger.record.Name}\` }, { retry: false });
    } else if (trigger.rows.length === 0) {
      return;
    }
  },
});`);

test("conditions are said in words, with their grouping and negation", () => {
  const cases = {
    'deal.StageName === "Closed Won" && (deal.Amount ?? 0) >= 50000':
      "deal’s stage name is “Closed Won” and deal’s amount (or 0 if missing) is at least 50,000",
    "a > 1 && (b < 2 || c !== null)": "a is more than 1 and (b is less than 2 or c is present)",
    "!(a > 1 && b.includes('x'))": "a is not more than 1 or b does not contain “x”",
    "!decision.approved": "decision is not approved",
    '["A", "B"].includes(row.Renewal_Tier__c)': "row’s renewal tier is one of “A” or “B”",
    'dates.add(row.due, "1d") <= now()': "1 day after row’s due is on or before the current time",
    'row.due > dates.day(dates.add(now(), "-30d", "Asia/Tokyo"), "Asia/Tokyo")':
      "row’s due is after 30 days before today (Asia/Tokyo)",
    "files.length > 0": "files is not empty",
    "rows.some((row) => row.isLate)": "for any of rows, row is late",
  };
  for (const [code, words] of Object.entries(cases))
    assert.equal(describeCondition(parseExpression(code).expression!), words);
  assert.equal(
    describeExpression(parseExpression('dates.add(now(), "-2d")').expression!),
    "2 days before the current time",
  );
});

test("the outline gives the schedule, every condition and every input, and does not trust titles", () => {
  assert.deepEqual(
    outlineWorkflow(workflow!, catalog).map((line) => "  ".repeat(line.depth) + line.text),
    [
      "At 08:00, Monday through Friday (Europe/Warsaw)",
      "Post to #all — text: “One ⏎ Two”",
      "If the record’s amount is more than 50,000",
      "  Post to #wins — text: “Won [the record’s name]”; no retries",
      "Otherwise, if the event’s rows is empty",
      "  Finish here",
    ],
  );
});

const titled = (title, schema = text) => ({ ...schema, title });
const DEAL = {
  Tier__c: titled("Support Level", { enum: ["Gold", "Basic"] }),
  Name: titled("Deal Name"),
  CloseDate: titled("Expected Close", { type: ["string", "null"], format: "date" }),
  owner: titled("Person"),
  assignee: titled("Person"),
};
function crmWith(fields) {
  const after = object({ greaterThan: text });
  const where = { ...object({ CloseDate: titled("Expected Close", after) }), "x-filter": true };
  const output = object({ rows: { type: "array", items: object(fields) } });
  const find = step("crm.find", object({ where }), output, { title: "Find deals", summary: "Find deals" });
  return {
    apps: [
      app("crm", [find, step("crm.save", { ...object(fields), required: [] }, object({}), { title: "Save a deal" })]),
    ],
  };
}
const deals = parseWorkflow(`export default workflow({ name: "Deals", trigger: null, async run(trigger) {
  const found = await crm.find({ where: { CloseDate: { greaterThan: "2027-01-01" } } });
  for (const deal of found.rows.filter((row) => row.Tier__c === "Gold")) {
    if ((deal.CloseDate ?? "") > deal.Name) {
      for (const deal of [{ Tier__c: 1 }]) return deal.Tier__c;
    }
    await crm.save({ Tier__c: "Gold", Name: deal.Name, owner: deal.assignee });
  }
} });`).workflow!;

test("fields go by their labels, unless two share one or an inner name hides them, and dates come before and after", () => {
  assert.deepEqual(
    outlineWorkflow(deals, crmWith(DEAL))
      .slice(1)
      .map(({ text }) => text),
    [
      "Find deals where expected close is after “2027-01-01” — call the result “found”",
      "For each deal in those of found’s rows where row’s support level is “Gold”",
      "If deal’s expected close (or empty text if missing) is after deal’s name",
      "For each deal in (tier: 1)",
      "Finish with deal’s tier",
      "Save a deal — support level: “Gold”; deal name: deal’s name; owner: deal’s assignee",
    ],
  );
});

test("what a changed system breaks is said by the labels that it had, with no code", () => {
  const { Tier__c: _, ...fewer } = DEAL;
  const findingsWith = (now) =>
    checkWorkflow(deals, now)
      .filter(({ severity }) => severity === "error")
      .map((found) => describeFinding(found, deals, crmWith(DEAL)));
  assert.deepEqual(findingsWith(crmWith(fewer)), [
    "Row has no field “Support level”. Pick other data in its place.",
    "There is no field “Support level”. Remove it, or use another.",
  ]);
  const [compared, given] = findingsWith(crmWith({ ...DEAL, Tier__c: { enum: ["Basic"] } }));
  assert.match(compared, /^Row’s support level is never "Gold"/);
  assert.match(given, /^“Support level” must be/);
  assert.match(findingsWith({ apps: [] })[0], /^\w+ does not offer “Find deals”/);
});

test("an empty value that stops a run is named by its label, and a service's own words are left alone", () => {
  const catalog = crmWith(DEAL);
  const at = { node: labelled(deals, catalog).steps[1].body[1], catalog };
  const failureOf = (code) => {
    const scope = new Scope();
    scope.declare("deal", { Name: null });
    try {
      evaluate(parseExpression(code).expression!, scope);
    } catch (error) {
      return error.message;
    }
  };
  assert.match(describeFailure(failureOf("`Hi ${deal.Name}`"), at), /^Deal’s name was empty, [^?]*$/);
  assert.match(describeFailure(failureOf("deal.Name.length")), /^“Name” was empty, [^?]*$/);
  assert.equal(describeFailure("Tier__c must be text.", at), "“Support level” must be text.");
  assert.equal(describeFailure("You must sign in.", at), "You must sign in.");
});

test("a diff names only what changed: one input, or the one step that moved", () => {
  const [first, block] = workflow!.steps;
  const wordsFor = (edit) =>
    diffWorkflows(workflow!, applyEdits(workflow!, [edit]).workflow).map((change) => describeChange(change, catalog));
  assert.deepEqual(wordsFor({ op: "update", id: first.id, input: ["text"], value: toExpression("Three") }), [
    "Changed: Post to #all (Text: “One ⏎ Two” → “Three”)",
  ]);
  assert.deepEqual(wordsFor({ op: "move", ids: [first.id], to: { parent: block.id, slot: 0, index: 0 } }), [
    "Moved: Post to #all",
  ]);
});

test("any two trees can be outlined, and their differences described", async () => {
  await fc.assert(
    fc.property(anyWorkflow, anyWorkflow, (before, after) => {
      assert.ok(outlineWorkflow(after, catalog).length > after.steps.length);
      for (const change of diffWorkflows(before, after))
        assert.match(describeChange(change, catalog), /^(Added|Removed|Changed|Moved): /);
    }),
    { seed: 3, numRuns: runs(60) },
  );
});
