import type * as t from "@babel/types";
import { foreignGlobalAdvice, foreignMethodAdvice } from "../library/foreign.ts";
import { LIBRARY_NAMES } from "../library/functions.ts";
import type { ObjectExpression } from "../tree/expression.ts";
import type { Node } from "../tree/workflow.ts";
import { keyOf } from "./annotation.ts";
import { readExpression, readObject, withoutHint } from "./expressions.ts";
import { isFunction, parametersOf, readName } from "./functions.ts";
import { holdsPairs } from "./lists.ts";
import { readBlockParameter } from "./patterns.ts";
import type { Reader } from "./reader.ts";
import { readEachOptions, readStepOptions } from "./settings.ts";
import { readFunctionBody } from "./statements.ts";
import { adviceFor } from "./unsupported.ts";

const EACH = "await each(list, async (item) => { … }, { concurrency: 8 })";
const PARALLEL = "await parallel({ a: async () => { … }, b: async () => { … } })";

/** `["slack", "postMessage"]`, if the callee is a plain dotted name. */
export function dottedName(syntax: t.Node): string[] | undefined {
  if (syntax.type === "Identifier") return [syntax.name];
  if (syntax.type !== "MemberExpression") return undefined;
  const { property, computed } = syntax;
  const key = property.type === "StringLiteral" ? property.value : keyOf({ key: property, computed });
  const owner = dottedName(syntax.object);
  return owner && key !== undefined ? [...owner, key] : undefined;
}

export function readInput(reader: Reader, given: t.Node | undefined, takesCode = false): ObjectExpression {
  if (!given) return { kind: "object", entries: [] };
  const syntax = withoutHint(given, reader);
  if (syntax.type === "ObjectExpression") return readObject(reader, syntax, takesCode);
  return reader.locate(
    { kind: "object", entries: [{ kind: "spread", value: readExpression(reader, syntax) }] },
    syntax,
  );
}

/** A step, `each` or `parallel`. */
export function readAwaited(reader: Reader, syntax: t.AwaitExpression, name: string | undefined): Node | undefined {
  const call = syntax.argument;
  const path = call.type === "CallExpression" ? dottedName(call.callee) : undefined;
  const refuse = (message: string): undefined => void reader.unsupported(call, message);
  if (call.type !== "CallExpression" || !path) {
    if (call.type === "NewExpression" && reader.text(call).includes("setTimeout"))
      return refuse(foreignGlobalAdvice("setTimeout")!);
    if (call.type === "Identifier" && reader.refusedNames.has(call.name)) return undefined;
    const method = call.type === "CallExpression" && "property" in call.callee && reader.text(call.callee.property);
    const general = /^TS|^New/.test(call.type)
      ? adviceFor(call, reader)
      : "Only a step, each or parallel can be awaited: await app.step({ … }).";
    return refuse((method && foreignMethodAdvice(method)) || general);
  }
  const [root] = path as [string];
  const base = { id: "", ...(name !== undefined && { name }) };
  if (reader.refusedNames.has(root)) return undefined;
  const foreign = /^[A-Z]/.test(root) || path.length === 1 ? foreignGlobalAdvice(root) : undefined;
  if (foreign) return refuse(foreign);
  if (path.length === 1) {
    const node =
      root === "each" ? readEach(reader, call, base) : root === "parallel" ? readParallel(reader, call, base) : null;
    if (node !== null) return node && reader.locate(node, call.callee);
    return refuse(
      `${root} is not a step. A step has its app's name before it, as in await http.request({ … }) or await wait.for({ duration: "10m" }).`,
    );
  }
  if (LIBRARY_NAMES.has(root)) return refuse(`${path.join(".")} is not a step, so it cannot be awaited. Remove await.`);
  const [input, options, extra] = call.arguments;
  const step = path.join(".");
  if (isFunction(input) && step !== "code.run") {
    return refuse(foreignMethodAdvice(path.at(-1)!, root) ?? `To run steps for each item, write ${EACH}.`);
  }
  if (extra || (input && /Literal$|^Array|Function/.test(input.type))) {
    return refuse(`A step takes one object of named inputs, and then its options: await ${step}({ … }).`);
  }
  const node: Node = { ...base, kind: "step", step, input: readInput(reader, input, root === "code") };
  const settings = options && readStepOptions(reader, options);
  if (settings) node.options = settings;
  return reader.locate(node, call.callee);
}

type Base = { id: string; name?: string };

function readEach(reader: Reader, call: t.CallExpression, base: Base): Node | undefined {
  const [list, callback, options, extra] = call.arguments;
  if (!list || !isFunction(callback) || extra) return void reader.unsupported(call, `Write ${EACH}.`);
  const [first, second] = parametersOf(reader, callback, 2, "async (item, index) => { … }");
  const items = readExpression(reader, list);
  const { name: item, opening } = first
    ? readBlockParameter(reader, first, "item", { isList: holdsPairs(items) })
    : { name: "_item", opening: [] };
  return {
    ...base,
    kind: "each",
    item,
    ...(second && { index: readName(reader, second) }),
    list: items,
    body: [...opening, ...readFunctionBody(reader, callback)],
    ...(options && readEachOptions(reader, options)),
  };
}

function readParallel(reader: Reader, call: t.CallExpression, base: Base): Node | undefined {
  const [branches, extra] = call.arguments;
  if (branches?.type !== "ObjectExpression" || extra) return void reader.unsupported(call, `Write ${PARALLEL}.`);
  const lanes: { name: string; body: Node[] }[] = [];
  for (const entry of branches.properties) {
    const name = entry.type === "SpreadElement" ? undefined : keyOf(entry);
    const callback = entry.type === "ObjectProperty" ? entry.value : entry;
    if (name === undefined || !isFunction(callback)) {
      return void reader.unsupported(entry, `Each branch is a named async function. Write ${PARALLEL}.`);
    }
    parametersOf(reader, callback, 0, "async () => { … }");
    lanes.push(reader.locate({ name, body: readFunctionBody(reader, callback) }, entry));
  }
  return { ...base, kind: "parallel", lanes };
}
