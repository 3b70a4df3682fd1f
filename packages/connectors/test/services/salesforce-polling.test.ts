import assert from "node:assert/strict";
import { test } from "node:test";
import { created, findRow, objectNamed, recordId, rows, save } from "@heddle/demo/salesforce/org";
import { openDemo } from "./support.ts";

const PERSON = recordId("005", 2);
const ACME = recordId("001", 1);
const DEAL = recordId("006", 1);

async function org(t) {
  t.mock.timers.enable({ apis: ["Date"], now: Date.now() });
  const salesforce = await openDemo(t, "salesforce");
  const { company } = salesforce;
  return {
    ...salesforce,
    minutesPass: (minutes) => t.mock.timers.tick(minutes * 60_000),
    /** A person saves a record: a new one, unless an id is given. */
    async person(object, id, values, at = Date.now()) {
      const row = id && (await findRow(company, object, id));
      return (await save(company, await objectNamed(company, object), row, values, { by: PERSON, at })).id;
    },
  };
}

const changes = (events, field) => events.map(({ previous, record }) => [previous?.[field], record[field]]);

test("an account edited, polled, edited and polled twice changes exactly twice", async (t) => {
  const { publish, person, minutesPass } = await org(t);
  const { poll } = publish("recordChanged", { object: "Account" });
  assert.deepEqual(await poll(), []);

  minutesPass(1);
  await person("Account", ACME, { BillingCity: "Detroit" });
  const first = await poll();
  minutesPass(5);
  await person("Account", ACME, { BillingCity: "Toledo" });
  const all = [...first, ...(await poll()), ...(await poll())];
  assert.deepEqual(changes(all, "BillingCity"), [
    ["Chicago", "Detroit"],
    ["Detroit", "Toledo"],
  ]);
  assert.deepEqual(all[0].changedFields, ["BillingCity"]);

  await person("Account", ACME, { BillingCity: null });
  assert.deepEqual(
    changes(await poll(), "BillingCity"),
    [["Toledo", null]],
    "a second edit within one second counts too",
  );
});

test("only a watched field's change fires, and creating a record is no change", async (t) => {
  const { publish, person, minutesPass } = await org(t);
  const { poll } = publish("recordChanged", { object: "Opportunity", fields: ["StageName"] });
  await poll();
  minutesPass(1);
  await person("Opportunity", recordId("006", 2), { NextStep: "An old won deal gets a note" });
  await person("Opportunity", undefined, { Name: "New", StageName: "Prospecting" });
  assert.deepEqual(await poll(), []);

  const quick = await person("Opportunity", undefined, {
    Name: "Opened and won between two polls",
    StageName: "Prospecting",
  });
  minutesPass(0.5);
  await person("Opportunity", quick, { StageName: "Closed Won" });
  assert.deepEqual(changes(await poll(), "StageName"), [[undefined, "Closed Won"]]);
});

test("a case that is created and then edited twice is created once", async (t) => {
  const { publish, person, minutesPass } = await org(t);
  const { poll } = publish("recordCreated", { object: "Case" });
  const id = await person("Case", undefined, { Subject: "Down" });
  const events = await poll();
  for (const Status of ["Working", "Closed"]) {
    minutesPass(2);
    await person("Case", id, { Status });
    events.push(...(await poll()));
  }
  minutesPass(30);
  events.push(...(await poll()), ...(await poll()));
  assert.deepEqual(
    events.map(({ record }) => record.Id),
    [id],
  );
});

test("two leads that share a stamp, and an earlier one that appears late, start three runs", async (t) => {
  const { publish, person, minutesPass } = await org(t);
  const { poll } = publish("recordCreated", { object: "Lead" });
  minutesPass(5);
  await person("Lead", undefined, { LastName: "One" });
  await person("Lead", undefined, { LastName: "Two" });
  const events = await poll();
  await person("Lead", undefined, { LastName: "Late" }, Date.now() - 3 * 60_000);
  minutesPass(1);
  events.push(...(await poll()), ...(await poll()));
  assert.deepEqual(
    events.map(({ record }) => record.LastName),
    ["One", "Two", "Late"],
  );
});

test("10,000 old records start no runs, and each still has its previous values", async (t) => {
  const { publish, person, minutesPass, company } = await org(t);
  const task = await objectNamed(company, "Task");
  const old = { by: PERSON, at: Date.now() - 2000 };
  await rows(company, "Task").put(
    ...Array.from({ length: 10_000 }, (_, index) => created(task, 100 + index, { Subject: "Old" }, old)),
  );

  const changed = publish("recordChanged", { object: "Task", fields: ["Status"] });
  assert.deepEqual(
    [await publish("recordCreated", { object: "Task" }).poll(), await changed.poll(), await changed.poll()],
    [[], [], []],
  );
  minutesPass(1);
  for (const number of [1, 100]) await person("Task", recordId("00T", number), { Status: "Completed" });
  assert.deepEqual(changes(await changed.poll(), "Status"), Array(2).fill(["Not Started", "Completed"]));
});

test("an old record that is saved before it has been read is left to a person, unless the workflow saved it", async (t) => {
  const { publish, person, minutesPass } = await org(t);
  minutesPass(1);
  await person("Opportunity", recordId("006", 3), { NextStep: "Just before publishing" });
  const { poll, write } = publish("recordChanged", { object: "Opportunity", fields: ["StageName", "NextStep"] });
  const anyField = publish("recordChanged", { object: "Account" });
  minutesPass(0.1);
  await person("Opportunity", DEAL, { StageName: "Closed Won", NextStep: null });
  await write("updateRecord", { object: "Opportunity", id: recordId("006", 2), fields: { NextStep: "Ours" } });
  await anyField.write("updateRecord", { object: "Account", id: ACME, fields: { BillingCity: "Ours" } });

  const [event, ...others] = await poll();
  assert.deepEqual([event.record.Id, event.previous, others, await anyField.poll()], [DEAL, null, [], []]);
  assert.match(event.doubt, /cannot tell whether StageName or NextStep changed/);

  minutesPass(1);
  await person("Opportunity", DEAL, { StageName: "Closed Lost" });
  const later = await poll();
  assert.deepEqual([changes(later, "StageName"), later[0].doubt], [[["Closed Won", "Closed Lost"]], undefined]);
});

test("a workflow's own writes never trigger it, and hide nobody else's", async (t) => {
  const { publish, person, minutesPass, run } = await org(t);
  const { poll, write } = publish("recordChanged", { object: "Opportunity" });
  const update = (fields) => ({ object: "Opportunity", id: DEAL, fields });
  const changedFields = async () => (await poll()).map((event) => event.changedFields);
  await poll();

  minutesPass(1);
  await write("updateRecord", update({ StageName: "Closed Won" }), async () => assert.deepEqual(await poll(), []));
  assert.deepEqual(await poll(), [], "not even through the fields that Salesforce changes in turn");

  minutesPass(0.1);
  await run("updateRecord", update({ Discount__c: 1 }));
  assert.deepEqual(await changedFields(), [["Discount__c"]], "another workflow writes as the same user");

  minutesPass(1);
  await person("Opportunity", DEAL, { Description: "Just before" });
  minutesPass(0.1);
  await write("updateRecord", update({ NextStep: "Ours" }));
  assert.deepEqual(await changedFields(), [["Description"]]);

  minutesPass(1);
  await write("updateRecord", update({ NextStep: "Ours again" }));
  await person("Opportunity", DEAL, { Description: "Just after" });
  assert.deepEqual(await changedFields(), [["Description"]]);

  const tasks = publish("recordCreated", { object: "Task" });
  await person("Task", undefined, { Subject: "Theirs" });
  await tasks.write("createRecord", { object: "Task", fields: { Subject: "Ours" } });
  assert.deepEqual(
    (await tasks.poll()).map(({ record }) => record.Subject),
    ["Theirs"],
  );
});
