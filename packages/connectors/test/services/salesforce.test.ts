import assert from "node:assert/strict";
import { after, test } from "node:test";
import { field, sobject } from "@heddle/demo/salesforce/objects";
import { objectNamed, objects, recordId } from "@heddle/demo/salesforce/org";
import { checkSource, validateValue } from "@heddle/language";
import * as fc from "fast-check";
import { builtinCatalog, withDiscovery } from "../../src/index.ts";
import { describeShape, toSObject } from "../../src/salesforce/describe.ts";
import { caseSafeId } from "../../src/salesforce/ids.ts";
import { toConditions } from "../../src/salesforce/soql.ts";
import { serve } from "../core/support.ts";
import { open, openDemo } from "./support.ts";

const { company, run, discover, search, byId } = await openDemo({ after }, "salesforce");
const find = async (object, where, more = {}) => (await run("findRecords", { object, where, ...more })).records;
const names = async (...query) => (await find(...query)).map((record) => record.Name);

async function checker() {
  const discovery = await discover();
  const apps = builtinCatalog().apps.map((app) => (app.name === "salesforce" ? withDiscovery(app, discovery) : app));
  const check = (body, trigger = "triggers.manual({})") =>
    checkSource(`export default workflow({ name: "x", trigger: ${trigger}, async run(trigger) { ${body} } });`, {
      apps,
    })
      .diagnostics.filter(({ severity }) => severity === "error")
      .map(({ code, message }) => `${code}: ${message}`);
  return { check, discovery };
}

test("SOQL quoting follows the field's type, not the value's look", async () => {
  const { fields } = await objectNamed(company, "Account");
  const account = toSObject(
    describeShape.parse({ name: "Account", label: "Account", createable: true, updateable: true, fields }),
  );
  const soql = (where) => toConditions(account, where).join(" AND ");
  assert.equal(soql({ AccountNumber: 12345 }), "AccountNumber = '12345'");
  assert.equal(soql({ AccountNumber: "012345" }), "AccountNumber = '012345'");
  assert.equal(soql({ Name: "O'Example" }), String.raw`Name = 'O\'Example'`);
  assert.equal(soql({ AnnualRevenue: "1000" }), "AnnualRevenue = 1000");
  assert.equal(soql({ Name: { contains: "5%_\\" } }), String.raw`Name LIKE '%5\%\_\\%'`);
  assert.equal(
    soql({ CreatedDate: { atLeast: "2027-01-02T10:00:00.5+01:00" } }),
    "CreatedDate >= 2027-01-02T09:00:00Z",
  );
  for (const where of [
    { AnnualRevenue: "1 OR Id != null" },
    { "Id != null OR Name": "x" },
    { Name: undefined },
    { Name: {} },
    { Name: { contains: "" } },
  ]) {
    assert.throws(() => soql(where), { outcome: "refused" });
  }

  assert.deepEqual(await names("Account", { AccountNumber: "012345" }), ["Acme Corporation"]);
  assert.deepEqual(await names("Account", { AccountNumber: 12345 }), []);
  assert.deepEqual(await names("Account", { Name: { startsWith: "o'hara" }, AnnualRevenue: { greaterThan: 1000 } }), [
    "O'Hara Foods",
  ]);
  assert.equal(caseSafeId("0036000000QKv5T"), "0036000000QKv5TAAT");
});

test("any text finds the record that has it, and no other", async () => {
  const { id } = await run("createRecord", { object: "Account", fields: { Name: "Quoted" } });
  const text = fc.string({ unit: fc.constantFrom(..."'\"\\%_\n\t)( aOR"), maxLength: 12 }).map((inner) => `[${inner}]`);
  const findsIt = fc.asyncProperty(text, async (AccountNumber) => {
    await run("updateRecord", { object: "Account", id, fields: { AccountNumber } });
    assert.deepEqual(
      await names("Account", { AccountNumber: { equals: AccountNumber, contains: AccountNumber.slice(0, -1) } }),
      ["Quoted"],
    );
  });
  await fc.assert(findsIt, { seed: 4, numRuns: 25 });
});

test("filters reach parents, alternatives, periods and multi-select picklists, and records fit their schema", async () => {
  const [deal, ...others] = await find("Opportunity", {
    Account: { Name: "Bluefin Logistics" },
    IsClosed: false,
    Products__c: { includes: ["Analytics"] },
  });
  assert.deepEqual(
    [others, deal.Products__c, deal.Owner],
    [[], ["Platform", "Analytics"], { Name: "Priya Nair", Email: "priya.nair@larkspur.example" }],
  );
  assert.deepEqual(validateValue((await discover()).definitions.Opportunity, deal), []);

  const anyOf = [{ BillingCity: "Oslo" }, { Industry: "Banking", BillingCity: { notEquals: "Dublin" } }];
  assert.deepEqual(await names("Account", {}, { anyOf, orderBy: "Name", descending: true }), [
    "Vantage Credit Union",
    "Nordlys Energi",
  ]);
  assert.deepEqual(await names("Account", { CreatedDate: { during: "NEXT_YEAR" } }), []);
  assert.deepEqual(
    (await search("user", "sam")).map(({ name }) => name),
    ["Sam Carter", "Sam Patel"],
  );
  assert.equal((await byId("account", recordId("001", 1).slice(0, 15))).name, "Acme Corporation");
});

test("an upsert makes one record however often it runs, and refuses to choose between two", async () => {
  const upsert = (fields) =>
    run("upsertRecord", { object: "Contact", matchOn: "Email", value: "ana@kite.example", fields });
  const [first, second] = [
    await upsert({ LastName: "Ruiz" }),
    await upsert({ Title: "CTO", Email: "Ana@kite.example" }),
  ];
  assert.deepEqual([first.created, second.created, second.id], [true, false, first.id]);
  await run("createRecord", { object: "Contact", fields: { LastName: "Twin", Email: "ana@kite.example" } });
  await assert.rejects(upsert({ Title: "CEO" }), /Several Salesforce records/);
});

test("the checker knows what can be read, written and filtered", async () => {
  const { check } = await checker();
  const update = (fields) =>
    check(`await salesforce.updateRecord({ object: "Opportunity", id: "x", fields: { ${fields} } });`);
  const filter = (where) => check(`await salesforce.findRecords({ object: "Opportunity", where: { ${where} } });`);
  const changed = (body, fields = "StageName") =>
    check(body, `triggers.salesforce.recordChanged({ object: "Opportunity", fields: ["${fields}"] })`);

  assert.deepEqual(update('StageName: "A stage of our own", Region__c: null, OwnerId: named("Maya Okafor")'), []);
  assert.deepEqual(
    filter('Amount: { atLeast: 5 }, Region__c: { in: ["EMEA"] }, OwnerId: named("Maya Okafor"), NextStep: null'),
    [],
  );
  assert.deepEqual(changed("return [trigger.previous?.Amount, trigger.record.Account?.Name];"), []);
  for (const [errors, expected] of [
    [update("Amont: 1"), /^unknown-input: .*Amount/],
    [update("IsWon: true"), /read-only/],
    [update('Region__c: "Mars"'), /^invalid-value/],
    [filter('Description: "x"'), /cannot filter/],
    [filter('Region__c: { in: ["Mars"] }'), /^invalid-value/],
    [filter('Amount: { contains: "5" }'), /contains/],
    [filter('Amount: "5"'), /^type-mismatch/],
    [changed("return trigger.record.Stage;"), /^unknown-field: .*StageName/],
    [changed("", "Stage"), /^invalid-value/],
    [
      check('await salesforce.createRecord({ object: "Lead", fields: { LastName: "Ruiz" } });'),
      /^missing-input: .*Company/,
    ],
    [check('await salesforce.getRecord({ object: "Acount", id: "x" });'), /^invalid-value: .*Account/],
  ]) {
    assert.equal(errors.length, 1, `${expected}: ${errors}`);
    assert.match(errors[0], expected);
  }
});

test("assignment rules choose the owner only of a new record that was given none", async (t) => {
  const [queue, chosen] = [recordId("005", 1), recordId("005", 2)];
  const lead = await objectNamed(company, "Lead");
  await objects(company).put({ ...lead, assignTo: queue });
  t.after(() => objects(company).put(lead));
  const fields = { LastName: "Routed", Company: "Routed Ltd" };
  const ownerAfter = async (step, input) => {
    const { id } = await run(step, { object: "Lead", ...input });
    return (await run("getRecord", { object: "Lead", id })).OwnerId;
  };

  assert.equal(await ownerAfter("createRecord", { fields }), queue);
  assert.equal(await ownerAfter("createRecord", { fields: { ...fields, OwnerId: chosen } }), chosen);
  const match = { matchOn: "Email", value: "routed@example.com" };
  assert.equal(await ownerAfter("upsertRecord", { ...match, fields }), queue);
  const [{ Id: id }] = await find("Lead", { Email: match.value });
  assert.equal(await ownerAfter("updateRecord", { id, fields: { OwnerId: chosen } }), chosen);
  assert.equal(await ownerAfter("updateRecord", { id, fields }), chosen);
  assert.equal(await ownerAfter("upsertRecord", { ...match, fields }), chosen);
});

test("an object that is listed but cannot be described is skipped, and the others are kept", async (t) => {
  const org = await serve(t, ({ path }) => {
    if (path.endsWith("/sobjects"))
      return { json: { sobjects: ["Gone__c", "Kept__c"].map((name) => ({ name, queryable: true })) } };
    if (path.includes("Gone__c"))
      return { status: 404, json: [{ errorCode: "NOT_FOUND", message: "No such resource" }] };
    return { json: { name: "Kept__c", label: "Kept", createable: true, updateable: true, fields: [] } };
  });
  const config = { loginUrl: org.url, clientId: "id", clientSecret: "secret" };
  const { definitions, skipped } = await (await open(t, "salesforce", config, [org.host], "token")).discover();
  assert.deepEqual([definitions.findRecords_object.enum, skipped.map(({ name }) => name)], [["Kept__c"], ["Gone__c"]]);
});

test("an org with 800 custom fields and 150 custom objects works, and a field that comes or goes is noticed", async () => {
  const account = await objectNamed(company, "Account");
  const custom = Array.from({ length: 800 }, (_, index) => field(`A_Rather_Long_Custom_Field_${index}__c`));
  const many = Array.from({ length: 150 }, (_, index) => sobject(`Thing_${index}__c`, "a02", [field("Name")]));
  await objects(company).put({ ...account, fields: [...account.fields, ...custom] }, ...many);

  const last = { A_Rather_Long_Custom_Field_799__c: "set" };
  await run("updateRecord", { object: "Account", id: recordId("001", 2), fields: last });
  assert.partialDeepStrictEqual(await find("Account", last), [
    { Name: "Bluefin Logistics", Owner: { Name: "Priya Nair" }, ...last },
  ]);

  const { check } = await checker();
  assert.deepEqual(check('await salesforce.createRecord({ object: "Thing_149__c", fields: { Name: "x" } });'), []);
  assert.equal(
    check('await salesforce.findRecords({ object: "Account", where: { A_Rather_Long_Custom_Field_800__c: "x" } });')
      .length,
    1,
  );

  await objects(company).put(account);
  assert.equal((await run("getRecord", { object: "Account", id: recordId("001", 2) })).Name, "Bluefin Logistics");
  await assert.rejects(find("Account", last), /Account has no field A_Rather/);
});
