import assert from "node:assert/strict";
import { test } from "node:test";
import { evaluate, EvaluationError, Scope, type Value } from "../../src/evaluate/index.ts";
import { parseExpression } from "../../src/index.ts";

const data = {
  list: [3, 10, 2],
  text: " Ab,cd ",
  none: null,
  user: { name: "Ada", tags: ["a", "b"] },
  big: 9007199254740993n,
};

function run(text: string): Value {
  const { expression, diagnostics } = parseExpression(text);
  assert.ok(expression, diagnostics[0]?.message);
  return evaluate(expression, Scope.of({ x: data }), { now: () => "2027-03-13T14:00:00.000Z" });
}

test("an expression means what it means in JavaScript", () => {
  const expressions = [
    "1 + 2 * 3 ** 2 % 4 - -'5' / 2",
    "[1 + '2', true + 1, x.none + 1, '3' * '4', x.list + '!', x.none < 1, '10' < '9', 0 === -0, 0 / 0 === 0 / 0]",
    "[x.none?.a.b.c, x.none?.trim(), x.none ?? 0, 0 ?? 1, 0 || 1, '' && 1, typeof x.none, typeof x.gone]",
    "[x.list[1], x.list['length'], x.text[1], x.list[9], x.list.at(-1), x.user['name']]",
    "[x.list.toSorted(), x.list.toSorted((a, b) => a - b), x.list.toReversed(), x.list.slice(-2), x.list.concat(1, [2])]",
    "[x.list.reduce((sum, n, at) => sum + n * at), x.list.findLast((n) => n > 2), x.list.flatMap((n) => [n, [n]])]",
    "[[0, 1, ''].filter(Boolean), ['1', 'x'].map(Number), x.list.map(String), [[1, [2]]].flat(5), x.list.includes(10, 2)]",
    "[x.text.trim().split(','), x.text.split('', 2), x.text.replace(',', '[$&]'), x.text.substring(5, 1), '7'.padStart(3, '0')]",
    "[(1.005).toFixed(2), (255).toString(16), Math.round(-2.5), Math.max(...x.list), Math.min(), parseInt('12px'), Number('')]",
    "[Math.sin(1), Math.atan2(1, 2), Math.hypot(...x.list), Math.cbrt(27), Math.LN2, Number.MAX_SAFE_INTEGER, Number.isSafeInteger(1.5)]",
    "[isNaN('a'), isFinite('1'), (12.345).toPrecision(3), x.text.charCodeAt(1), x.list.findLastIndex((n) => n > 2)]",
    "[[1, 2, 1].lastIndexOf(1), [1, 2, 1].lastIndexOf(1, 1), [1, 2, 1].lastIndexOf(1, undefined)]",
    "[x.none == null, undefined == x.gone, 0 == null, '' != null, x.none != undefined]",
    "[[...x.list].sort((a, b) => b - a), x.text.split('').reverse(), x.list, (1234.5).toLocaleString('de-DE', { minimumFractionDigits: 2 })]",
    "({ ...x.user, ...x.none, ['a' + 1]: [...x.list, ...'ab'], name: undefined })",
    "Object.fromEntries(Object.entries(x.user).map(([key, value]) => [key.toUpperCase(), value.length]))",
    "[JSON.stringify({ a: undefined, b: [undefined, 0 / 0] }, null, 1), JSON.parse('{\"a\":[1.5]}'), encodeURIComponent('a b/é')]",
  ];
  for (const text of expressions) assert.deepEqual(run(text), new Function("x", `return ${text}`)(data), text);
});

test("nothing missing is ever joined into text", () => {
  const texts = [
    "`Hi ${x.gone}`",
    "'Hi ' + x.none",
    "`${0 / 0}`",
    "`${x.user}`",
    "[1, x.none].join()",
    "String(x.gone)",
  ];
  for (const text of [...texts, "(0 / 0).toFixed(2)", "'a'.replace('a', x.gone)", "numbers.currency(x.none, 'USD')"]) {
    assert.throws(() => run(text), EvaluationError, text);
  }
  assert.throws(() => run("x.user.boss.name"), /x\.user\.boss is undefined, so it has no name/);
});

test("a large integer keeps its digits", () => {
  assert.deepEqual(
    run("[`${x.big}`, JSON.stringify([x.big]), x.big + 1, x.big - x.big, typeof x.big, x.big === 9007199254740992]"),
    ["9007199254740993", "[9007199254740993]", 9007199254740994n, 0, "number", false],
  );
});

test("only a value's own data can be read", () => {
  assert.deepEqual(run("[x.user['constr' + 'uctor'], x.list['ma' + 'p'], x.text['__pro' + 'to__']]"), [
    undefined,
    undefined,
    undefined,
  ]);
  const made = run('({ ...JSON.parse(\'{"__proto__":{"admin":true}}\') })') as { admin?: boolean };
  assert.deepEqual([made.admin, Object.keys(made)], [undefined, ["__proto__"]]);
  assert.equal(run('JSON.parse(\'{"toString":1,"valueOf":1}\') < 1'), false);
});

test("work and size are bounded", () => {
  const many = "'a'.repeat(9999).split('')";
  const doubled = "'a'.repeat(60).split('').reduce((a) => [a, a], [])";
  const hostile = [
    "'ab'.repeat(1e9)",
    "''.padEnd(1e9)",
    "'a'.repeat(99999).replaceAll('a', '$`')",
    `${many}.map(() => ${many}.length)`,
    `${many}.reduce((text) => text + text, 'a')`,
    `${many}.reduce((list) => list.concat(list), [1])`,
    `JSON.stringify(${doubled})`,
    `${doubled}.flat(99)`,
    `${doubled} + ''`,
    `JSON.stringify(${many}.reduce((a) => [a], []))`,
  ];
  for (const text of hostile) assert.throws(() => run(text), EvaluationError, text);
});

test("dates follow the zone's calendar, and numbers the locale", () => {
  const zone = "'America/New_York'";
  const cases = {
    [`dates.add(now(), '1d', ${zone})`]: "2027-03-14T13:00:00.000Z",
    [`dates.add(now(), '24h', ${zone})`]: "2027-03-14T14:00:00.000Z",
    "dates.add('2027-01-31', '1mo')": "2027-02-28T00:00:00.000Z",
    "dates.add('2027-01-31', '-1y1mo1d')": "2025-12-30T00:00:00.000Z",
    "dates.add('2027-01-04', '-1d12h')": "2027-01-02T12:00:00.000Z",
    [`dates.format(now(), 'd LLL HH:mm', ${zone})`]: "13 Mar 09:00",
    [`dates.startOf(now(), 'week', ${zone})`]: "2027-03-08T05:00:00.000Z",
    "dates.diff(now(), '2027-03-12T02:00:00.000+0000', 'days')": 1.5,
    "dates.weekday(now(), 'Pacific/Auckland')": "Sunday",
    "dates.day('Mon, 04 Jan 2027 23:00:00 -0500')": "2027-01-05",
    "numbers.currency(1234.5, 'USD')": "$1,234.50",
    "numbers.format(1234.5, { decimals: 2, locale: 'de-DE' })": "1.234,50",
    "numbers.percent(0.256, 1)": "25.6%",
  };
  for (const [text, expected] of Object.entries(cases)) assert.equal(run(text), expected, text);
  assert.throws(() => run("dates.day('next week')"), /not a time/);
  assert.throws(() => run("dates.day(now(), 'Mars/Base')"), /not a time zone/);
});
