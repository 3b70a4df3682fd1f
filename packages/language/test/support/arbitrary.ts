import * as fc from "fast-check";
import {
  emptyWorkflow,
  mapNodes,
  type ObjectExpression,
  type Expression,
  type JsonSchema,
  type Node,
  type Workflow,
} from "../../src/index.ts";

// Trees of any shape, sound or not, with text that is awkward to print.

const piece = fc.constantFrom(
  "a",
  " ",
  "\n",
  "\r\n",
  "\u2028",
  "`",
  "${",
  "$",
  "{",
  "{{",
  "}}",
  "\\",
  '"',
  "'",
  "*/",
  "//",
  "\0",
  "é",
  "😀",
  "\ud800",
  "\u202e",
);
const text = fc.array(piece, { maxLength: 5 }).map((pieces) => pieces.join(""));
const prose = fc.oneof(
  text,
  text.map((start) => `${start}${"word ".repeat(18)}\n`),
);
const name = fc.constantFrom("a", "b", "żółw", "$x", "async", "of", "type", "trigger", "名前");
const key = fc.oneof(name, text, fc.constantFrom("default", "0", "a-b", "__proto__", "constructor"));
const kind = <const Kind extends string, Shape extends object>(
  tag: Kind,
  shape: { [Key in keyof Shape]: fc.Arbitrary<Shape[Key]> },
  optional: string[] = [],
) =>
  fc
    .record(shape, {
      noNullPrototype: true,
      requiredKeys: Object.keys(shape).filter((field) => !optional.includes(field)) as never,
    })
    .map((fields) => ({ kind: tag, ...fields }));
const few = <Item>(item: fc.Arbitrary<Item>, minLength = 0) => fc.array(item, { minLength, maxLength: 3 });

const annotation = fc.constantFrom<JsonSchema>(
  {},
  { type: ["string", "null"] },
  { enum: ["a", -1, true] },
  { type: "array", items: { anyOf: [{ type: "number" }, { "x-undefined": true }] } },
  { type: "object", properties: { a: { type: "string" }, "b c": {} }, required: ["a"] },
  { type: "object", additionalProperties: { type: "array", prefixItems: [{ type: "boolean" }] } },
);

export const { expression, object } = fc.letrec<{ expression: Expression; object: Expression; item: unknown }>(
  (tie) => {
    const value = tie("expression");
    const spread = kind("spread", { value });
    const optional = fc.constant(true);
    const numbers = fc.double({ noNaN: true, noDefaultInfinity: true }).map((number) => number + 0);
    const leaf = fc.oneof(
      kind("literal", {
        value: fc.oneof(prose, fc.integer({ min: -2, max: 2 }), numbers, fc.boolean(), fc.constant(null)),
      }),
      kind("name", { name }),
      kind("undefined", {}),
      kind("bigInteger", { digits: fc.constantFrom("9007199254740993", "-123456789012345678901234567890") }),
      kind("named", { name: text, id: text }, ["id"]),
      kind("verbatim", { text }),
    );
    const template = fc
      .tuple(prose, few(fc.tuple(value, text), 1))
      .map(([first, rest]) => ({ kind: "template", parts: [first, ...rest.flat()].filter((part) => part !== "") }));
    const arrow = kind("arrow", { params: fc.constantFrom([], ["a"], ["a", "b"], [["a", "b"]]), body: value });
    const method = kind("member", { object: value, property: name, optional }, ["optional"]);
    const operator = fc.constantFrom(
      "+",
      "-",
      "*",
      "/",
      "%",
      "**",
      "===",
      "!==",
      "<",
      "<=",
      ">",
      ">=",
      "&&",
      "||",
      "??",
    );
    const nothing = fc.constant({ kind: "literal", value: null });
    const binary = fc.oneof(
      { weight: 8, arbitrary: kind("binary", { operator, left: value, right: value }) },
      kind("binary", { operator: fc.constantFrom("==", "!="), left: value, right: nothing }),
    );
    return {
      item: fc.oneof(value, spread),
      object: kind("object", {
        entries: few(fc.oneof(kind("property", { key, value }), kind("computed", { key: binary, value }), spread)),
      }) as never,
      expression: fc.oneof(
        { maxDepth: 4, depthIdentifier: "expression" },
        leaf,
        template,
        binary,
        binary,
        tie("object"),
        kind("array", { items: few(tie("item")) }),
        kind("member", { object: value, property: key, optional }, ["optional"]),
        kind(
          "index",
          { object: value, index: fc.oneof(binary, kind("literal", { value: fc.oneof(name, fc.nat(3)) })), optional },
          ["optional"],
        ),
        kind("call", { callee: fc.oneof(method, kind("name", { name })), args: few(fc.oneof(tie("item"), arrow)) }),
        kind("unary", { operator: fc.constantFrom("!", "-", "+", "typeof"), operand: value }),
        kind("conditional", { test: value, whenTrue: value, whenFalse: value }),
        kind("raw", { value }),
      ) as never,
    };
  },
);

const base = {
  title: fc.constantFrom("Find it", "@limit 5", "\\@for 1", "a */ b", "/ <x>", "zażółć"),
  serves: few(fc.nat(9), 1),
};
const node = (tag: string, shape: object, optional: string[] = []) =>
  kind(tag, { ...base, ...shape }, ["title", "serves", ...optional]);
const options = fc.constantFrom(
  { retry: false },
  { retry: { attempts: 2, delay: "1s" }, timeout: "5s", connection: "a b" },
);

const { body } = fc.letrec<{ body: unknown[]; node: unknown }>((tie) => {
  const inner = tie("body");
  const loopBody = fc
    .tuple(inner, fc.option(node("break", {})), fc.option(node("continue", {})))
    .map(([nodes, ...jumps]) => [...nodes, ...jumps.filter(Boolean)]);
  const code = {
    kind: "property",
    key: "run",
    value: { kind: "code", source: "async (input: any) => {\n  // a\n  return /}/.test(`\n${input}`);\n}" },
  };
  return {
    body: few(tie("node")),
    node: fc.oneof(
      { maxDepth: 2, depthIdentifier: "node" },
      node("step", { name, step: fc.constantFrom("chat.post", "api.delete", "api.2fa"), input: object, options }, [
        "name",
        "options",
      ]),
      node("step", { step: fc.constant("code.run"), input: fc.constant({ kind: "object", entries: [code] }) }),
      node("value", { name, value: expression, variable: fc.constant(true), type: annotation }, ["variable", "type"]),
      node("assign", { name, value: expression }),
      node("return", { value: expression }, ["value"]),
      node("throw", { message: expression }),
      node("if", { branches: few(fc.record({ condition: expression, body: inner }), 1), otherwise: inner }),
      node("for", { item: name, list: expression, body: loopBody }),
      node("while", { condition: expression, limit: fc.integer({ min: 1, max: 99_999 }), body: loopBody }, ["limit"]),
      node(
        "each",
        { name, item: name, index: fc.constant("i"), list: expression, concurrency: fc.constant(3), body: inner },
        ["name", "index", "concurrency"],
      ),
      node(
        "parallel",
        {
          name,
          lanes: fc.uniqueArray(fc.record({ name: key, body: inner }), { maxLength: 3, selector: (lane) => lane.name }),
        },
        ["name"],
      ),
      node("try", { body: inner, error: name, handler: inner }, ["error"]),
    ),
  };
});

export const workflow: fc.Arbitrary<Workflow> = fc
  .tuple(text, body, object, expression, text, fc.boolean())
  .map(([title, steps, input, oneAtATime, sample, full]) => {
    let count = 0;
    const identify = (part: Node): Node => ({
      ...part,
      id: `n${++count}`,
      ...("name" in part && part.kind !== "assign" && { name: `${part.name}${count}` }),
    });
    const extras = {
      description: sample,
      eventName: "event",
      oneAtATime,
      trigger: {
        name: "crm.dealChanged",
        input: input as ObjectExpression,
        connection: sample,
      },
      tests: [
        {
          name: sample,
          trigger: { id: 9007199254740993n },
          results: { "chat.post": [{ error: sample }] },
          expect: { calls: [{ step: "chat.post", mentions: [sample] }] },
        },
      ],
    };
    return structuredClone({
      ...emptyWorkflow(title),
      steps: mapNodes(steps as Node[], identify),
      ...(full && extras),
    });
  });
