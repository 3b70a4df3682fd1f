import assert from "node:assert/strict";
import { StepError } from "@heddle/connectors";
import { arrivals, events } from "@heddle/demo";
import { objectNamed, save } from "@heddle/demo/salesforce/org";
import { AWKWARD, fresh, NO_LISTS, ONE_LINE, type Contract } from "./contract.ts";
import { company, lookUp, origin, proxy, run, sent, using } from "./rig.ts";

const newcomer = () => ({ firstName: "Ana", lastName: "Ruiz", email: `${fresh("ana")}@larkspur.example` });

const task = await objectNamed(company, "Task");
for (let number = 0; number < 2100; number++)
  await save(company, task, undefined, { Subject: "Bulk" }, { by: "005000000000001AAA" });
let asset = 23;

export const businessContracts: Contract[] = [
  {
    connector: "salesforce",
    call: () => ({
      step: "salesforce.createRecord",
      input: { object: "Lead", fields: { LastName: fresh("Ruiz"), Company: "Kite" } },
    }),
    output: {},
    target: /^POST .*sobjects\/Lead$/,
    failureIn200: {
      reply: { body: { id: null, success: false, errors: [{ message: "Use one of these records?" }] } },
      message: /Use one of these/,
    },
    unauthorized: { status: 401, body: [{ errorCode: "INVALID_SESSION_ID", message: "Session expired or invalid" }] },
    throttled: {
      status: 403,
      body: [{ errorCode: "REQUEST_LIMIT_EXCEEDED", message: "TotalRequests Limit exceeded." }],
      waitMs: 600_000,
    },
    refreshes: true,
    paging: {
      list: async () =>
        (
          await run({
            step: "salesforce.findRecords",
            input: { object: "Task", where: { Subject: "Bulk" }, limit: 10_000 },
          })
        ).records.map(({ Id }) => Id),
      target: /\/query/,
      count: 2100,
      repeats: false,
    },
    findsNothing: {
      call: { step: "salesforce.findRecords", input: { object: "Lead", where: { Company: { in: [] } } } },
      output: { records: [] },
    },
    awkward: {
      body: `await salesforce.upsertRecord({ object: "Account", matchOn: "ERP_Id__c", value: trigger.text, fields: { Name: trigger.text } });
        const where = { ERP_Id__c: trigger.text, Name: { contains: trigger.text, in: [trigger.text] } };
        const found = await salesforce.findRecords({ object: "Account", where: where });
        return found.records.map((record) => record.Name);`,
      check: (names) => assert.deepEqual(names, [AWKWARD]),
    },
  },
  {
    connector: "calls",
    call: () => ({ step: "calls.callEnded", input: {} }),
    async act() {
      const event = events.find(({ name }) => name === "endCall")!;
      const { delivery } = await event.fire(company, { transcript: ONE_LINE });
      const request = { url: origin, headers: delivery!.headers, body: Buffer.from(delivery!.body) };
      const [{ data, doubt }] = (await using("calls", (client, connector) => connector.receive!(client, request)))
        .events;
      // Such an event is kept as a failed run.
      if (doubt) throw new StepError("refused", doubt);
      return data;
    },
    output: {
      transcript: `Daniel Reyes: ${ONE_LINE}`,
      account: { name: "Acme Corporation" },
      opportunityId: "006000000000001AAA",
    },
    target: /calls\/transcript/,
    failureIn200: { reply: { body: { errors: ["Transcript is not ready"] } }, message: /not ready/ },
    paging: "it reads one call at a time",
    findsNothing: NO_LISTS,
    awkward: "it sends no text, and its success check receives the awkward one",
  },
  {
    connector: "okta",
    call: () => ({ step: "okta.createUser", input: newcomer() }),
    output: { status: "PROVISIONED", firstName: "Ana" },
    target: /^POST .*\/users\?/,
    failureIn200: {
      reply: { body: { errorCode: "E0000009", errorSummary: "Internal Server Error" } },
      message: /Internal Server Error/,
    },
    throttled: {
      status: 429,
      headers: { date: "Mon, 04 Jan 2027 00:00:00 GMT", "x-rate-limit-reset": "1799020807" },
      waitMs: 7000,
    },
    paging: {
      list: async () => (await lookUp("okta", "user")()).filter(({ detail }) => !detail.startsWith("ana")),
      target: /^GET .*\/users\?/,
      count: 22,
    },
    findsNothing: { call: { step: "okta.findUser", input: { user: "nobody@example.com" } }, output: null },
    awkward: {
      body: `const user = await okta.createUser({ firstName: "Ana", lastName: "Ruiz", email: "ana.odd@larkspur.example", title: trigger.text });
        const other = await okta.findUser({ user: trigger.text });
        return [user.title, other];`,
      check: (output) => assert.deepEqual(output, [AWKWARD, null]),
    },
  },
  {
    connector: "microsoft365",
    call: () => ({ step: "microsoft365.createUser", input: newcomer() }),
    output: { name: "Ana Ruiz" },
    target: /^POST .*\/users$/,
    failureIn200: {
      reply: { body: { error: { code: "Directory_QuotaExceeded", message: "The quota is used up" } } },
      message: /quota is used up/,
    },
    throttled: { status: 429, headers: { "retry-after": "2.5" }, waitMs: 2500 },
    refreshes: true,
    paging: {
      async list() {
        const sku = { skuId: "first", skuPartNumber: "SPB", consumedUnits: 0, prepaidUnits: { enabled: 1 } };
        const next = `${origin}/${company.id}/microsoft365/v1.0/subscribedSkus?$skiptoken=2`;
        proxy.plan(/subscribedSkus/, { body: { value: [sku], "@odata.nextLink": next } });
        return lookUp("microsoft365", "license")();
      },
      target: /subscribedSkus/,
      count: 4,
      repeats: false,
    },
    findsNothing: "it has no search",
    awkward: {
      body: `const user = await microsoft365.createUser({ firstName: "Ana", lastName: "O'Neil", email: "o'neil@larkspur.example", title: trigger.text });
        const given = await microsoft365.assignLicense({ user: user.email, license: named("Microsoft 365 E5"), country: "IE" });
        return given.license;`,
      check: (license) =>
        assert.deepEqual([license, JSON.parse(sent(/^POST .*\/users$/).body).jobTitle], ["Microsoft 365 E5", AWKWARD]),
    },
  },
  {
    connector: "snipeIt",
    call: () => ({ step: "snipeIt.checkOut", input: { asset: ++asset, email: "grace.liu@larkspur.example" } }),
    output: {},
    target: /checkout$/,
    failureIn200: {
      reply: { body: { status: "error", messages: { note: ["The &quot;note&quot; is required."] } } },
      message: /The "note" is required/,
    },
    paging: {
      async list() {
        proxy.plan(/categories/, { body: { total: 3, rows: [{ id: 1, name: "Laptops", category_type: "Asset" }] } });
        return lookUp("snipeIt", "category")();
      },
      target: /categories/,
      count: 3,
      repeats: false,
    },
    findsNothing: {
      call: { step: "snipeIt.findAvailableAsset", input: { category: "Laptops", search: "Typewriter" } },
      output: null,
    },
    awkward: {
      body: `const screen = await snipeIt.findAvailableAsset({ category: named("Monitors") });
        if (screen) { await snipeIt.checkOut({ asset: screen.id, email: "grace.liu@larkspur.example", note: trigger.text }); }
        return screen?.model ?? null;`,
      check: async (model) =>
        assert.deepEqual([model, (await arrivals(company).list(1))[0]?.text], ['Dell UltraSharp 27"', AWKWARD]),
    },
  },
];
