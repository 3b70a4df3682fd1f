import assert from "node:assert/strict";
import { test } from "node:test";
import { parseWorkflow, printWorkflow } from "../../src/index.ts";
import { catalog } from "../support/catalog.ts";
import { diagnose, sourceOf } from "../support/source.ts";
import { typeCheck } from "../support/typescript.ts";

const say = (text: string): string => `await chat.post({ channel: "C1", text: ${text} });`;

const SOUND = [
  `return Math.hypot(Math.sin(trigger.count), Math.atan2(1, Math.LN2)) + Number.EPSILON + trigger.name.charCodeAt(0);`,
  `if (isNaN(Number(trigger.name)) || !Number.isSafeInteger(trigger.count)) ${say("trigger.count.toPrecision(2)")}`,
  `return trigger.tags.lastIndexOf("a") - trigger.items.findLastIndex((item) => item.price > 1);`,
  `const payment = await crm.getPayment({ id: "a" }); const method = payment.method; if (method === "card") ${say("payment.last4")}`,
  `return trigger.items.reduce((all, item) => [...all, item.sku], []).join();`,
  `if (trigger.owner?.email != null) ${say("trigger.owner.email")} if (trigger.note == null) return; ${say("trigger.note")}`,
  `for (const [key, { price }] of Object.entries({ a: { price: 1 } })) ${say("key + price.toFixed(2)")}`,
  `const limit = 500 * 2; if (limit <= 200) await crm.findContacts({ query: "a", limit });`,
  `let limit = 0; limit = limit + 1; await crm.findContacts({ query: "a", limit });`,
  `if (!trigger.note) return; ${say("trigger.note.trim()")}`,
  `if (trigger.note === undefined) throw new Error("no"); ${say("trigger.note")}`,
  `if (trigger.owner?.email) ${say("trigger.owner.email")}`,
  `if (!trigger.owner || trigger.owner.email === null) return; ${say("trigger.owner.email")}`,
  `if (trigger.owner?.email?.endsWith("@example.com")) ${say("trigger.owner.email")}`,
  `if (trigger.owner?.email === "a") ${say("trigger.owner.email")}`,
  `const note = trigger.note; const has = note !== undefined; if (has) ${say("note")}`,
  `for (const item of trigger.items) { if (!item.coupon) continue; ${say("item.coupon")} }`,
  `if (typeof trigger.either === "string") ${say("trigger.either")} else ${say("trigger.either.join()")}`,
  `const all = Array.isArray(trigger.either) ? trigger.either : [trigger.either]; return all.length + trigger.either.length;`,
  `let best: { sku: string; price: number } | null = null;
   for (const item of trigger.items) if (best === null || item.price > best.price) best = item;
   if (best) ${say("best.sku")}`,
  `let id: string | null = null; try { const sent = ${say('"a"')} id = sent.ts; } catch { return; } ${say("id")}`,
  `let cursor: string | undefined = undefined; let rows: any[] = [];
   while (true) { const page = await http.request({ url: \`https://example.com/?c=\${cursor ?? ""}\` });
     rows = [...rows, ...page.body.rows]; if (!page.body.next) break; cursor = page.body.next; }
   return rows.map((row: any) => row.id);`,
  `let stage: "Open" | "Closed Won" = "Open"; if (trigger.count > 1) stage = "Closed Won"; await crm.updateDeal({ id: "a", fields: { stage } });`,
  `const stage = trigger.count > 1 ? "Open" : "Closed Lost"; await crm.updateDeal({ id: "a", fields: { stage } });`,
  `if (trigger.name === "Open" || trigger.name === "Closed Won") await crm.updateDeal({ id: "a", fields: { stage: trigger.name } });`,
  `await crm.updateDeal({ id: "a", fields: { ...(trigger.count > 1 && { amount: 1 }), notes: undefined } });`,
  `await email.send({ to: trigger.items.map((item) => item.coupon).filter(Boolean), subject: "a", text: trigger.note });`,
  `await email.send({ to: trigger.items.map((item) => item.coupon).filter((coupon) => coupon !== undefined), subject: "a" });`,
  `const totals = trigger.items.reduce((sums, item) => ({ ...sums, [item.sku]: (sums[item.sku] ?? 0) + item.price }), {} as Record<string, number>); return totals.a;`,
  `let totals: Record<string, number> = {}; for (const item of trigger.items) totals = { ...totals, [item.sku]: item.price };
   ${say('Object.entries(totals).toSorted((a, b) => b[1] - a[1]).map(([sku, sum]) => `${sku}: ${sum.toFixed(2)}`).join("\\n")')}`,
  `const prices = Object.fromEntries(trigger.items.map((item) => [item.sku, item.price])); return prices[trigger.name] * 2;`,
  `const names = { Open: "o", "Closed Won": "w", "Closed Lost": "l" }; ${say("names[trigger.stage]")}`,
  `const payment = await crm.getPayment({ id: "a" }); if (payment.method === "bank") return payment.iban; ${say("payment.last4")}`,
  `const payment = await crm.getPayment({ id: "a" }); ${say('payment.last4 ?? payment.iban ?? ""')}`,
  `const contact = await crm.getContact({ id: "a" }); ${say("contact.manager?.manager?.name ?? contact.name")}`,
  `const any = await crm.getRecord({ object: trigger.extra, id: "a" }); return any;`,
  `const verdict = await ai.classify({ text: "a", labels: ["bug", "idea"] }); if (verdict.label === "bug") return 1;`,
  `const results = await each(trigger.items, async (item) => { if (item.price < 0) return null; let total = 0; total = total + item.price; return { total }; });
   return results.filter((result) => result !== null).map((result) => result.total);`,
  `const both = await parallel({ a: async () => { return 1; }, async b() { return "b"; } }); return both.a * both.b.length;`,
  `try { await crm.archive({ id: "a" }); } catch (error) { ${say("`${error.step}: ${error.message}`")} }`,
  `const done = await code.run({ input: { n: trigger.count }, run: async (input) => { const trigger = [input.n]; const c = await crm.getContact({ id: "a" }); return { trigger, c }; } }); return done.any.thing;`,
  say('literal("{{name}} and ${name}")'),
  say('trigger.name.replaceAll("{{name}}", "x") + \'{"a":{"b":1}} costs $5 {x}\''),
  say(
    '`${dates.format(dates.add(now(), "-2d"), "yyyy-MM-dd", "Europe/Warsaw")} ${numbers.currency(trigger.count, "EUR")}`',
  ),
  `if (["Open", "Closed Won"].includes(trigger.stage) && dates.weekday(now()) !== "Sunday") return Math.max(...trigger.items.map((item) => item.price), -Infinity);`,
  `const now = 1; const dates = [now]; const raw = 2; return dates.length + raw;`,
  `const total = 1; if (trigger.count > 0) { const total = "inner"; ${say("total")} } return total + 1;`,
  `await chat.post({ channel: named("#wins", "C1"), text: String(9007199254740993) });`,
  `const first = trigger.items[0]; if (!first) return; if (trigger.items[0].coupon) ${say("trigger.items[0].coupon")}`,
  `await http.request({ url: \`\${raw(trigger.name)}/a/\${trigger.count}\`, body: { anything: [1, null] } }, { retry: { attempts: 3, delay: "1s" }, timeout: "5s" });`,
];

/** TypeScript allows for values that change, and forgets literals. The checker need do neither. */
const BEYOND_TYPESCRIPT = [
  `if (trigger.note) await parallel({ a: async () => { ${say("trigger.note")} } });`,
  `for (const item of trigger.items.filter((item) => item.coupon)) ${say("item.coupon")}`,
  `let stage = "Open"; if (trigger.count > 1) stage = "Closed Won"; await crm.updateDeal({ id: "a", fields: { stage } });`,
  `const owners = { sales: "a", it: "b" }; ${say('owners[trigger.name] ?? "c"')} if (owners[trigger.name]) ${say("owners[trigger.name]")}`,
  `return trigger.items.filter(({ coupon }) => coupon != null).map(({ coupon }) => coupon.trim());`,
  `return trigger.extra.rows.map((row) => row.id);`,
];

test("sound code gets no diagnostics", () => {
  for (const statements of [...SOUND, ...BEYOND_TYPESCRIPT]) assert.deepEqual(diagnose(statements), [], statements);
});

test("a schema may describe a placeholder", () => {
  const trigger = 'triggers.manual({ input: { type: "string", description: "Such as Hi {{name}}" } })';
  assert.deepEqual(diagnose("return trigger;", trigger), []);
});

test("a stand-in that a test may have ruled out does not block publishing", () => {
  const found = diagnose(
    `const to = trigger.note ?? ""; if (to.length > 0) await email.send({ to: [to], subject: "a", text: "b" });`,
  );
  assert.deepEqual(
    found.map(({ severity }) => severity),
    ["warning"],
  );
});

test("tsc accepts its printed form too, but for the documented differences", () => {
  const printed = [...SOUND, ...BEYOND_TYPESCRIPT].map((statements) =>
    printWorkflow(parseWorkflow(sourceOf(statements)).workflow!),
  );
  const errors = typeCheck(catalog, printed);
  const disagreements = printed.flatMap((source, index) =>
    errors[index]!.length > 0 === index < SOUND.length ? [source.split("async run")[1]! + errors[index]] : [],
  );
  assert.deepEqual(disagreements, []);
});
