import { findStep, findTrigger } from "../../catalog/find.ts";
import type { Expression } from "../../tree/expression.ts";
import type { Context } from "../context.ts";
import { brief, inputPathOf } from "../place.ts";

const PLACEHOLDER = /\{\{\s*([\p{L}_$][^{}]{0,200})\}\}|\$\{\s*([\p{L}_$(][^{}]{0,200})\}/u;
const PATH = /^[\p{L}_$][\p{L}\d_$]*(\.[\p{L}_$][\p{L}\d_$]*)*$/u;

/** `"Hi {{name}}"` would be sent just so. Says whether the text has such a placeholder. */
export function checkPlaceholder(context: Context, expression: Expression, text: string): boolean {
  const found = text.includes("{") && PLACEHOLDER.exec(text);
  if (!found || isInSchema(context, expression)) return false;
  const meant = (found[1] ?? found[2]!).trim();
  const message = `${found[0]} is plain text here, and would be sent as it is. To fill it in, write \${${meant}} in a template string, between backticks. If it is meant as text, use literal("…").`;
  const filled = expression.kind === "literal" ? fillIn(context, text) : undefined;
  const fix = filled && { title: "Fill in the value", replace: expression, with: filled };
  context.report({
    code: "unresolved",
    at: expression,
    message,
    fix,
    suggestions: filled && [brief(filled, `\`\${${meant}}\``)],
  });
  return true;
}

/** A JSON Schema is never filled in. Its descriptions, defaults and examples may well show a template. */
function isInSchema({ catalog, workflow, node }: Context, expression: Expression): boolean {
  const entry = node
    ? node.kind === "step" && findStep(catalog, node.step)
    : workflow.trigger && findTrigger(catalog, workflow.trigger.name);
  if (!entry) return false;
  const [input = ""] = inputPathOf(workflow, node, expression)?.split(".") ?? [];
  return entry.input.properties?.[input]?.format === "json-schema";
}

/** The template that was meant, if every placeholder is a plain path from a name in scope. */
function fillIn(context: Context, text: string): Expression | undefined {
  const parts: (string | Expression)[] = [];
  const pieces = text.split(PLACEHOLDER);
  for (let index = 0; index < pieces.length; index += 3) {
    if (pieces[index] !== "") parts.push(pieces[index]!);
    const path = (pieces[index + 1] ?? pieces[index + 2])?.trim();
    if (path === undefined) break;
    const [name, ...keys] = path.split(".") as [string, ...string[]];
    const binding = context.scope.find(name);
    if (!PATH.test(path) || !binding || binding.pending) return undefined;
    parts.push(
      keys.reduce<Expression>((object, property) => ({ kind: "member", object, property }), { kind: "name", name }),
    );
  }
  return parts.length === 1 ? (parts[0] as Expression) : { kind: "template", parts };
}
