import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { describeSchedule } from "../../src/schedule/describe.ts";
import { latestTick, nextTicks } from "../../src/schedule/ticks.ts";

const ticks = (schedule, after, count) =>
  nextTicks(schedule, new Date(after), count).map((tick) => tick.toISOString().replace(":00.000Z", "Z"));

test("on the day that the clocks go back, an interval follows real time and a fixed time runs once", () => {
  const onTheDay = (cron) =>
    ticks({ cron, timeZone: "Europe/London" }, "2027-10-30T22:59:59Z", 200).filter((tick) => tick < "2027-11-01");
  assert.equal(onTheDay("*/15 * * * *").length, 100);
  assert.deepEqual(onTheDay("30 1 * * *"), ["2027-10-31T00:30Z"]);
});

test("a time that the clock skips runs once, just after the gap", () => {
  const expected = ["2027-03-13T07:30Z", "2027-03-14T07:00Z", "2027-03-15T06:30Z"];
  const timeZone = "America/New_York";
  assert.deepEqual(ticks({ cron: "30 2 * * *", timeZone }, "2027-03-13", 3), expected);
  assert.deepEqual(ticks({ every: "1d", start: "2027-03-01T02:30", timeZone }, "2027-03-13", 3), expected);
});

test("weekdays at 8 keep the local hour", () => {
  assert.deepEqual(ticks({ cron: "0 8 * * 1-5", timeZone: "Europe/Warsaw" }, "2027-03-26", 2), [
    "2027-03-26T07:00Z",
    "2027-03-29T06:00Z",
  ]);
});

test("a day of the month and a weekday mean either", () => {
  assert.deepEqual(ticks({ cron: "0 9 1 * 1" }, "2027-03-28", 3), [
    "2027-03-29T09:00Z",
    "2027-04-01T09:00Z",
    "2027-04-05T09:00Z",
  ]);
});

test("after an outage only the last missed tick is due, and the rhythm holds", () => {
  const schedule = { every: "2d", start: "2027-03-01T09:00", timeZone: "UTC" };
  const due = new Date("2027-03-03T09:00Z");
  assert.deepEqual(latestTick(schedule, due, new Date("2027-03-03T09:05Z")), due);
  assert.deepEqual(ticks(schedule, "2027-03-03T09:05Z", 1), ["2027-03-05T09:00Z"]);
  assert.deepEqual(latestTick(schedule, due, new Date("2027-04-03T10:00Z")), new Date("2027-04-02T09:00Z"));
  assert.deepEqual(
    latestTick({ cron: "* * * * *" }, due, new Date("2027-04-03T10:00:30Z")),
    new Date("2027-04-03T10:00Z"),
  );
});

test("a schedule can run once, start later, stop after some runs, or never fire", () => {
  assert.deepEqual(ticks({ at: "2027-06-01T09:00", timeZone: "Asia/Kolkata" }, "2027-01-01", 5), ["2027-06-01T03:30Z"]);
  assert.deepEqual(ticks({ at: "2027-06-01T09:00" }, "2027-07-01", 5), []);
  assert.deepEqual(ticks({ cron: "0 9 * * *", start: "2027-06-01T09:00", stopAfter: 2 }, "2027-01-01", 5), [
    "2027-06-01T09:00Z",
    "2027-06-02T09:00Z",
  ]);
  assert.deepEqual(ticks({ cron: "0 9 30 2 *" }, "2027-01-01", 5), []);
});

test("asking for one tick at a time gives the same ticks as the preview", () => {
  const changes = [
    ["Europe/London", "2027-10-31T01:00Z"],
    ["America/New_York", "2027-03-14T07:00Z"],
    ["Australia/Lord_Howe", "2027-04-03T15:00Z"],
  ];
  const crons = fc.constantFrom("*/20 * * * *", "30 1,2 * * *", "0 * * * *", "15,45 0-3 * * *", "*/30 1-2 * * *");
  const property = fc.property(
    fc.constantFrom(...changes),
    crons,
    fc.integer({ min: -200, max: 70 }),
    ([timeZone, at], cron, minutes) => {
      let cursor = new Date(Date.parse(at) + minutes * 60_000);
      for (const previewed of nextTicks({ cron, timeZone }, cursor, 10)) {
        [cursor] = nextTicks({ cron, timeZone }, cursor, 1);
        assert.deepEqual(cursor, previewed);
      }
    },
  );
  fc.assert(property, { seed: 7, numRuns: 60 });
});

test("schedules read as words", () => {
  assert.equal(
    describeSchedule({ cron: "0 8 * * 1-5", timeZone: "Europe/Warsaw", stopAfter: 3 }),
    "At 08:00, Monday through Friday (Europe/Warsaw), stopping after 3 runs",
  );
  assert.equal(
    describeSchedule({ every: "2d", start: "2027-03-01T09:00" }),
    "Every 2 days, from 2027-03-01 at 09:00 (UTC)",
  );
  assert.equal(describeSchedule({ every: "1h" }), "Every hour (UTC)");
});
