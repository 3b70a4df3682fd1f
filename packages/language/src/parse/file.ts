import type * as t from "@babel/types";
import { advise, nearMatches } from "../check/suggest.ts";
import { mapExpression } from "../tree/expressions.ts";
import { emptyWorkflow } from "../tree/nodes.ts";
import type { Trigger, Workflow } from "../tree/workflow.ts";
import { keyOf } from "./annotation.ts";
import { readWithParameters } from "./arrows.ts";
import { dottedName, readInput } from "./awaited.ts";
import { isFunction, parametersOf, soleResult } from "./functions.ts";
import { readBlockParameter } from "./patterns.ts";
import { Refusal, spanOf, type Reader } from "./reader.ts";
import { readTests, readText, readTriggerOptions } from "./settings.ts";
import { helpersIn, readFunctionBody } from "./statements.ts";
import { adviceFor } from "./unsupported.ts";

const FORM = "export default workflow({ name, trigger, async run(trigger) { … } })";
const FIELDS = ["name", "description", "trigger", "oneAtATime", "run", "tests"];
const REQUIRED: Record<string, string> = {
  name: 'name: "What it does"',
  trigger: "trigger: triggers.manual({})",
  run: "async run(trigger) { … }",
};

export function readFile(reader: Reader, program: t.Program): Workflow {
  const exported = program.body.find((statement) => statement.type === "ExportDefaultDeclaration");
  const call = exported?.declaration;
  const [definition] = call?.type === "CallExpression" && reader.text(call.callee) === "workflow" ? call.arguments : [];
  if (definition?.type !== "ObjectExpression") {
    const at = exported ?? program.body.find((statement) => statement.type !== "ImportDeclaration");
    throw new Refusal("unsupported-syntax", `A workflow file holds ${FORM}.`, at && spanOf(at));
  }
  for (const statement of program.body) {
    if (statement.type === "ImportDeclaration") readImport(reader, statement);
    else if (statement !== exported && statement.type !== "EmptyStatement") refuseOutsider(reader, statement);
  }
  return readDefinition(reader, definition);
}

function readImport(reader: Reader, syntax: t.ImportDeclaration): void {
  if (syntax.importKind === "type") return;
  const fromSdk = /heddle|sdk/i.test(syntax.source.value);
  const refused = syntax.specifiers.filter(
    (specifier) =>
      !fromSdk || specifier.type !== "ImportSpecifier" || reader.text(specifier.imported) !== specifier.local.name,
  );
  if (fromSdk && refused.length === 0) return;
  for (const { local } of refused) reader.refusedNames.add(local.name);
  reader.unsupported(
    syntax,
    'A workflow imports only from its SDK, by the SDK\'s own names: import { workflow, triggers } from "./heddle.sdk". Other code goes in code.run.',
  );
}

function refuseOutsider(reader: Reader, syntax: t.Statement): void {
  const helpers = helpersIn(syntax);
  const values =
    syntax.type === "VariableDeclaration" ? syntax.declarations.map(({ id }) => ("name" in id ? id.name : "")) : [];
  for (const name of [...helpers, ...values]) reader.refusedNames.add(name);
  const helper = syntax.type === "VariableDeclaration" ? syntax.declarations[0]!.init! : syntax;
  const advice =
    "Nothing but imports may stand outside the workflow. Move this inside run, or write its value where it is used.";
  reader.unsupported(syntax, helpers.length > 0 ? adviceFor(helper, reader) : advice);
}

function readDefinition(reader: Reader, definition: t.ObjectExpression): Workflow {
  const given = new Map<string, t.Node>();
  const before = reader.diagnostics.length;
  for (const entry of definition.properties) {
    const key = entry.type === "SpreadElement" ? undefined : keyOf(entry);
    if (key === undefined) reader.unsupported(entry, `Write each field out: ${FORM}.`);
    else if (given.has(key)) reader.report("syntax", entry, `The workflow has "${key}" twice. Remove one.`);
    else if (FIELDS.includes(key)) given.set(key, entry.type === "ObjectProperty" ? entry.value : entry);
    else {
      const matches = nearMatches(key, FIELDS);
      reader.report("unknown-input", entry, `A workflow has no "${key}". ${advise(matches, FIELDS)}`, {
        suggestions: matches.suggestions,
      });
    }
  }
  for (const key of reader.diagnostics.length > before ? [] : Object.keys(REQUIRED)) {
    if (given.has(key)) continue;
    const message = `The workflow has no ${key}. Add ${REQUIRED[key]}.`;
    reader.report(key === "trigger" ? "missing-trigger" : "missing-input", definition, message, {
      endLine: definition.loc!.start.line,
      endColumn: definition.loc!.start.column + 2,
    });
  }
  const [name, description, trigger, oneAtATime, run, tests] = FIELDS.map((key) => given.get(key));
  const workflow = emptyWorkflow((name && readText(reader, name, "the name")) ?? "");
  if (description) workflow.description = readText(reader, description, "the description");
  if (trigger) workflow.trigger = readTrigger(reader, trigger);
  if (run) readRun(reader, run, workflow);
  if (oneAtATime) readOneAtATime(reader, oneAtATime, workflow);
  if (tests) workflow.tests = readTests(reader, tests);
  return workflow;
}

function readTrigger(reader: Reader, syntax: t.Node): Trigger | null {
  if (syntax.type === "NullLiteral" || reader.refusedNames.has(reader.text(syntax))) return null;
  const [root, ...path] = (syntax.type === "CallExpression" && dottedName(syntax.callee)) || [];
  if (syntax.type !== "CallExpression" || root !== "triggers" || path.length === 0 || syntax.arguments.length > 2) {
    reader.unsupported(
      syntax,
      "Write the trigger as a call, such as triggers.manual({}) or triggers.webhook({ body: SCHEMA }).",
    );
    return null;
  }
  const [input, options] = syntax.arguments;
  const trigger = {
    name: path.join("."),
    input: readInput(reader, input),
    ...(options && readTriggerOptions(reader, options)),
  };
  reader.statements.set(trigger, spanOf(syntax));
  return reader.locate(trigger, syntax.callee);
}

function readRun(reader: Reader, syntax: t.Node, workflow: Workflow): void {
  if (!isFunction(syntax)) {
    if (!reader.refusedNames.has(reader.text(syntax))) reader.unsupported(syntax, `Write ${REQUIRED.run}.`);
    return;
  }
  const [param] = parametersOf(reader, syntax, 1, REQUIRED.run!);
  const event = param && readBlockParameter(reader, param, "event");
  if (event && event.name !== "trigger") workflow.eventName = event.name;
  workflow.steps = [...(event?.opening ?? []), ...readFunctionBody(reader, syntax)];
}

function readOneAtATime(reader: Reader, syntax: t.Node, workflow: Workflow): void {
  const form = "oneAtATime: (trigger) => trigger.id";
  const result = isFunction(syntax) ? soleResult(syntax) : undefined;
  if (!result || !isFunction(syntax))
    return void reader.unsupported(syntax, `Give the key as one expression: ${form}.`);
  const event = workflow.eventName ?? "trigger";
  const { params, body: key } = readWithParameters(reader, parametersOf(reader, syntax, 1, form), result, "event");
  const [own = event] = params;
  if (typeof own !== "string") return void reader.unsupported(syntax, `Name the whole event: ${form}.`);
  // The tree has one name for the event, so this function's own becomes that of `run`.
  workflow.oneAtATime = mapExpression(key, (part) => {
    if (
      own !== event &&
      part.kind === "arrow" &&
      part.params.flat().some((param) => param === own || param === event)
    ) {
      reader.unsupported(syntax, `Call the event ${event} here, as run does.`);
    }
    if (part.kind === "name" && part.name === own) part.name = event;
    return part;
  });
}
