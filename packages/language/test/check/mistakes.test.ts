import assert from "node:assert/strict";
import { test } from "node:test";
import { applyEdits, checkSource, checkWorkflow, type Diagnostic } from "../../src/index.ts";
import { catalog } from "../support/catalog.ts";
import { diagnose, FIRST_LINE, sourceOf } from "../support/source.ts";

const say = (text: string): string => `await chat.post({ channel: "C1", text: ${text} });`;

/** The statements, whose last line with `//!` (or else the first) is at fault, and words that the message holds. */
type Case = [statements: string, words: string];

const ERRORS: Record<string, Case[]> = {
  syntax: [
    ["const a = ;", "not valid TypeScript"],
    ["const a = “b”;", "curly quote"],
    ["const a = 1;\nconst a = 2; //!", "already been declared"],
    ["await each(trigger.tags, (tag) => { await crm.archive({ id: tag }); });", "async"],
    ["await each(trigger.tags, async (tag) => { continue; });", "use return"],
    ['await crm.archive({ id: "a", id: "b" });', "twice"],
  ],
  "unknown-step": [
    [`const sent = await chat.psot({ channel: named("#a") });\n${say("sent.ts")}`, '"chat.post"'],
    ['await crm.searchContact({ query: "a" });', "Contact"],
    ['await caht.post({ channel: "a", text: "b" });', '"chat.post"'],
    ["await jira.open({});", "Connect its app"],
    ['await code.run({ run: async () => {\nawait crm.archiv({ id: "a" }); //!\n} });', '"crm.archive"'],
    ['await ai.agent({ tools: ["crm.getContacts"] });', '"crm.getContact"'],
  ],
  "missing-input": [
    ['await chat.post({\nchannel: "a",\n});', 'needs "text"'],
    ['await chat.post({ channel: "a", text: undefined });', "not filled in"],
    ["if (undefined) return;", "Choose what this branch checks"],
  ],
  "unknown-input": [
    ['await chat.post({\nchannel: "a",\ntxet: "b", //!\n});', 'Did you mean "text"'],
    ['await chat.post({ channel: "a", message: "b" });', 'Did you mean "text"'],
    ['await crm.updateDeal({ id: "a", stage: "Open", amount: 1 });', 'inside "fields"'],
    ['await crm.archive({ params: { id: "a" } });', "directly"],
    ['await crm.updateDeal({ id: "a", fields: { createdAt: "b" } });', "read-only"],
    ['const fields = { amont: 1 };\nawait crm.updateDeal({ id: "a", fields }); //!', 'Did you mean "amount"'],
    ['await crm.archive({ id: "a" }, { timout: "1s" });', 'Did you mean "timeout"'],
  ],
  "type-mismatch": [
    ['await crm.findContacts({ query: "a", limit: "5" });', "must be a number"],
    ['await crm.findContacts({ query: "a", limit: 1.5 });', "whole number"],
    ["const [a, b] = trigger.count;\nreturn a + b;", "only a list"],
    ['await email.send({ to: "a@example.com", subject: "a" });', "Put it in a list"],
    [say("trigger.tags"), ".join"],
    [say("trigger.either"), "typeof"],
    [say("null"), "Give it a value"],
    [say("`${trigger.items}`"), "Pick a field"],
    [say("trigger.name.trim"), "Call it"],
    [
      'const found = await crm.findContacts({ query: "a" });\nfor (const contact of found) return contact.name; //!',
      "found.records",
    ],
    ["await each(trigger.name, async (letter) => { return letter.a; });", "only a list"],
    ['if (trigger.count === "5") return;', "never the same"],
    ['if (trigger.count > "5") return;', "needs a number"],
    ["return trigger.name * 2 * 3;", "needs a number"],
    ["return trigger.count.toUpperCase().trim();", "It is for text"],
    ['let total = 0;\ntotal = "a"; //!\nreturn total * 2;', "must be a number"],
    ["return trigger.items.toSorted((a, b) => a.price > b.price);", "a - b"],
    ["return trigger.items.reduce((sum, item) => sum + item.sku, 0);", "running total"],
    ["if (trigger.tags === []) return;", "length"],
    ["await code.run({ run: trigger.name });", "written right here"],
    [`try { ${say('"a"')} } catch (error) { return \`\${error}\`; }`, "message, step"],
  ],
  "invalid-value": [
    ['await crm.updateDeal({ id: "a", fields: { stage: "closed won" } });', 'Did you mean "Closed Won"'],
    ['await crm.updateDeal({ id: "a", fields: { stage: trigger.count > 1 ? "Open" : "Shut" } });', '"Shut"'],
    [
      'let stage = "Open";\nif (trigger.count > 1) stage = "Shut";\nawait crm.updateDeal({ id: "a", fields: { stage } }); //!',
      '"Shut"',
    ],
    ['await crm.findContacts({ query: "a", limit: 0 });', "at least 1"],
    ['const pages = 3; await crm.findContacts({ query: "a", limit: pages * 100 - 1 });', "but is 299"],
    ['await email.send({ subject: "a", to: [\n"a@example.com",\n"nobody", //!\n] });', "email address"],
    ['await email.send({ subject: "a", to: [] });', "at least 1 item"],
    ['if (trigger.stage !== "Closed won") return;', 'Did you mean "Closed Won"'],
    ['if (["Open", "Shut"].includes(trigger.stage)) return;', '"Shut"'],
    [
      'const verdict = await ai.classify({ text: "a", labels: ["bug", "idea"] }); return verdict.label === "bugs";',
      '"bug"',
    ],
    ['const record = await crm.getRecord({ object: "Acount", id: "a" });\nreturn record.name;', '"Account"'],
    ['return dates.add(now(), "2 days");', '"2d"'],
    ['return dates.format(now(), "YYYY-MM-DD");', "yyyy"],
    ['return dates.day(now(), "Europe/Warsow");', "Europe/Warsaw"],
    ['await crm.archive({ id: "a" }, { timeout: "soon" });', "span of time"],
    ["return trigger.tags[-1];", ".at(-1)"],
    ['await ai.agent({ tools: ["crm.archive"] });', "only read"],
  ],
  "unknown-name": [
    [`if (trigger.count > 1) { const who = "a"; }\n${say("who")} //!\n${say("who")}`, "used again"],
    [`const contact = await crm.getContact({ id: "a" });\n${say("contcat.name")} //!`, 'Did you mean "contact"'],
    ["const a = b.c;\nconst b = 1;", "does not exist yet"],
    ["const a = await crm.getContact({ id: a.id });", "make itself"],
    ["if (trigger.count > 1) { const a = 1; } else {\nreturn a; //!\n}", "another branch"],
    ["await parallel({ a: async () => { const x = 1; },\nb: async () => { return x; } }); //!", "another branch"],
    ['const email = "a@example.com";\nawait email.send({ to: [email], subject: "a" }); //!', "hides"],
    ["const rate = 2;\nawait code.run({ run: async () => {\nreturn Math.round(rate); //!\n} });", "input: { rate }"],
    ["total = 1;", "Nothing here is called"],
  ],
  "unknown-field": [
    ["return trigger.items.map(({ sku,\nprise }) => //!\nsku + prise + prise);", '"price"'],
    [say("trigger.nmae.trim()"), 'Did you mean "name"'],
    [say('trigger.email ?? ""'), "trigger.owner.email"],
    ["return trigger.items.price;", "Take one item"],
    ["return trigger.tags.lenght;", '"length"'],
    ["return trigger.items\n.filter((item) => item.price > 1)\n.map((item) => item.skuu); //!", '"sku"'],
    ["return trigger.name ?? trigger.nothing;", "no field"],
    ["return trigger.constructor;", "no field"],
    ["return trigger.name.toUppercase();", '"toUpperCase"'],
    ["return trigger.items.toSorted((a, b) => a.cost - b.cost);", "used again"],
    [`if (trigger.nmae)\n${say("trigger.nmae")}`, '"name"'],
    ["return Math.rond(1);", '"round"'],
    ['const payment = await crm.getPayment({ id: "a" }); if (payment.method === "card") return payment.iban;', "last4"],
    ["const both = await parallel({ a: async () => { return 1; } }); return both.b;", "It has: a"],
    [
      "const all = await each(trigger.items, async (item) => { return { id: item.sku }; }); return all[0].sku;",
      "It has: id",
    ],
    [`try { ${say('"a"')} } catch (error) { return error.mesage; }`, '"message"'],
  ],
  unreachable: [
    [`return;\n${say('"a"')} //!\n${say('"b"')}`, "after return"],
    [`if (trigger.count > 1) return; else throw new Error("a");\n${say('"a"')} //!`, "every branch"],
    [`while (true) { ${say('"a"')} }\nreturn; //!`, "no break"],
  ],
  unresolved: [
    ['await crm.updateDeal({ id: "a", fields: { amount: "{{trigger.count}}" } });', "backticks"],
    ['await crm.updateDeal({ id: "a", fields: { stage: "{{trigger.stage}}" } });', "backticks"],
    [say('"Hi {{trigger.name}} {{trigger.count}}"'), "backticks"],
    [say('"Hi ${trigger.name}"'), "backticks"],
    [say("`${trigger.name} {{ other }}`"), "backticks"],
    ['await crm.archive({ id: named("Acme") });', "matches nothing"],
  ],
  race: [
    [
      "let total = 0;\nawait each(trigger.items, async (item) => {\ntotal = total + item.price; //!\n});",
      "Return the value",
    ],
    ["let done = false;\nawait parallel({ a: async () => { if (!done) { done = true; } } }); //!", "same time"],
  ],
};

const WARNINGS: Record<string, Case[]> = {
  "maybe-empty": [
    ["await crm.findLeads({ where: { name: trigger.note } });", 'filter "name"'],
    [say("`Hi ${trigger.note}`"), 'trigger.note ?? ""'],
    [say('"Hi " + trigger.note'), 'trigger.note ?? ""'],
    [say("trigger.note"), 'trigger.note ?? ""'],
    ["return trigger.owner.email;", "trigger.owner?.email"],
    ["return trigger.items.map((item) => item.coupon).join();", "??"],
    ["return trigger.items.at(0)?.price * 2;", "?? 0"],
    [`let id: string | null = "a"; for (const tag of trigger.tags) { ${say("id")} id = null; }`, "may be null"],
    [`if (trigger.note || trigger.count > 1) ${say("trigger.note")}`, "may be undefined"],
  ],
  "invalid-value": [
    ['await crm.updateDeal({ id: "a", fields: { stage: trigger.name } });', "may be something else"],
    ['await crm.findLeads({ where: { status: "new" } });', 'Did you mean "New"'],
    [
      'const lead = await crm.findLeads({ where: { status: "New" } }); return lead.status === "Workin";',
      'Did you mean "Working"',
    ],
    ['const mode = "test"; if (mode === "live") return;', "always"],
    ["await http.request({ url: `${trigger.name}/a` });", "raw(trigger.name)"],
  ],
  "type-mismatch": [
    ['if (trigger.stage === "Open" || "Closed Won") return;', 'value === "Closed Won"'],
    ["return trigger.count + trigger.extra ?? 0;", "brackets"],
  ],
  unresolved: [['await chat.post({ channel: named("#wins"), text: "a" });', "Publishing"]],
};

function assertOnly(found: Diagnostic[], expected: Partial<Diagnostic>, words: string, label: string): void {
  const context = `${label}\n${JSON.stringify(found.map(({ fix: _fix, ...rest }) => rest))}`;
  assert.deepEqual(
    found.map(({ code, severity, line }) => ({ code, severity, line })),
    [expected],
    context,
  );
  assert.ok(found[0]!.message.includes(words), context);
}

for (const [severity, table] of [
  ["error", ERRORS],
  ["warning", WARNINGS],
] as const) {
  for (const [code, cases] of Object.entries(table)) {
    test(`${code}: one ${severity} for each mistake, on its line, that says what to do`, () => {
      for (const [statements, words] of cases) {
        const line =
          FIRST_LINE +
          Math.max(
            0,
            statements.split("\n").findLastIndex((text) => text.includes("//!")),
          );
        assertOnly(diagnose(statements), { code: code as Diagnostic["code"], severity, line }, words, statements);
      }
    });
  }
}

test("a mistake in the trigger gives one error, and none where the event is used", () => {
  const cases: [string, Diagnostic["code"], string][] = [
    ["triggers.webhok({})", "unknown-step", '"webhook"'],
    ['triggers.schedule({ cron: "0 25 * * *", timeZone: "UTC" })', "invalid-value", "cron line"],
    ['triggers.schedule({ cron: "0 8 * * *", timeZone: "London" })', "invalid-value", "Europe/London"],
    ['triggers.schedule({ timeZone: "UTC" })', "missing-input", "when to run"],
    ['triggers.schedule({ cron: "0 8 * * *", every: "1d", timeZone: "UTC" })', "invalid-value", "only one"],
    ['triggers.schedule({ at: "2027-02-30T09:00", timeZone: "UTC" })', "invalid-value", "no such time"],
    [
      'triggers.manual({ input: { type: "object", properties: { scheduledAt: { type: "strng" } } } })',
      "invalid-value",
      '"string"',
    ],
    ['triggers.manual({ input: { type: "object", properies: {} } })', "invalid-value", '"properties"'],
    ['triggers.manual({ input: { scheduledAt: "string" } })', "invalid-value", "under properties"],
    ['triggers.manual({ input: { $ref: "#/$defs/a" } })', "invalid-value", "definition"],
    ["triggers.manual({ input: trigger })", "unknown-name", "before any run"],
  ];
  for (const [trigger, code, words] of cases) {
    assertOnly(
      diagnose("return trigger.scheduledAt.trim();", trigger),
      { code, severity: "error", line: 4 },
      words,
      trigger,
    );
  }
});

test("a wrong name is reported once in code, and at each step on the canvas", () => {
  const { workflow, diagnostics } = checkSource(sourceOf(`${say("who")}\n${say("who")}`), catalog);
  assert.deepEqual([diagnostics.length, checkWorkflow(workflow!, catalog).length], [1, 2]);
});

test("the same wrong field of two different values is two mistakes", () => {
  assert.equal(diagnose("return [trigger.size, trigger.items[0].size];").length, 2);
});

test("a diagnostic names its step and input", () => {
  const [found] = diagnose('await crm.updateDeal({ id: "a", fields: { notes: [`${trigger.nmae}`] } });');
  assert.deepEqual([found!.step, found!.input, found!.suggestions![0]], ["crm.updateDeal", "fields.notes", "name"]);
  assert.equal(diagnose("if (trigger.count > 1) return; else if (trigger.nmae) return;")[0]!.input, "condition.1");
});

test("each ready fix removes its error", () => {
  let fixes = 0;
  for (const [statements] of [
    ...Object.values(ERRORS).flat(),
    ["let all = []; const n = 1;"],
    ["const n = 1; n = 2;"],
  ]) {
    const { workflow, diagnostics } = checkSource(sourceOf(statements!), catalog);
    const [{ fix, message }] = diagnostics as [Diagnostic];
    if (!fix) continue;
    fixes++;
    const result = applyEdits(workflow!, fix.edits);
    assert.ok(result.ok, statements);
    const errors = checkWorkflow(result.workflow, catalog).filter(
      (other) => other.severity === "error" && (other.message === message || !statements!.includes("psot")),
    );
    assert.deepEqual(errors, [], statements);
  }
  assert.ok(fixes >= 20, `only ${fixes} fixes`);
});

test("a header that is read in capitals gets a warning, with its name in lower case", () => {
  const found = diagnose('return [trigger.headers["X-Event"], trigger.headers["x-id"]];', "triggers.webhook({})");
  assert.deepEqual(
    found.map(({ code, severity, suggestions }) => [code, severity, suggestions]),
    [["unknown-field", "warning", ["x-event"]]],
  );
});
