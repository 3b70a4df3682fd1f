import assert from "node:assert/strict";
import { test } from "node:test";
import { checkSource } from "../../src/index.ts";
import { catalog } from "../support/catalog.ts";
import { sourceOf } from "../support/source.ts";

const properties = { day: { type: "string", format: "date" }, time: { type: ["string", "null"], format: "date-time" } };
const plan = {
  ...catalog.apps.flatMap((app) => app.steps)[0],
  name: "diary.plan",
  input: { type: "object", properties },
};
const diary = { ...catalog.apps[0], name: "diary", steps: [plan], triggers: [] };
const messages = (statements) =>
  checkSource(sourceOf(statements), { apps: [...catalog.apps, diary] }).diagnostics.map(({ message }) => message);

test("a date and a time are not taken for one another", () => {
  for (const [input, advice] of [
    ['day: dates.add(now(), "2d")', /dates\.day/],
    ["time: dates.day(now())", /dates\.startOf/],
  ]) {
    const found = messages(`await diary.plan({ ${input} });`);
    assert.equal(found.length, 1);
    assert.match(found[0], advice);
  }
  for (const sound of [
    'await diary.plan({ day: dates.day(now()), time: dates.startOf(dates.day(now()), "day") });',
    "await diary.plan({ day: now().slice(0, 10), time: trigger.name });",
    "let when = now(); when = dates.day(when); await diary.plan({ day: when });",
    "let when = now(); for (const tag of trigger.tags) when = tag; await diary.plan({ day: when });",
  ]) {
    assert.deepEqual(messages(sound), [], sound);
  }
});
