import type { JsonSchema } from "../../catalog/schema.ts";
import { printAnnotation } from "../../print/annotation.ts";
import type { ValueNode } from "../../tree/workflow.ts";
import type { Context } from "../context.ts";

/** `null` and `[]` do not say what a variable will hold. */
export function checkAnnotated(context: Context, node: ValueNode): boolean {
  const { name, value, variable } = node;
  const isList = value.kind === "array" && value.items.length === 0;
  if (!variable || !(isList || (value.kind === "literal" && value.value === null))) return true;
  const type: JsonSchema = isList ? { type: "array", items: {} } : {};
  context.report({
    code: "unsupported-syntax",
    input: "value",
    message: `A variable that starts as ${isList ? "[]" : "null"} needs a type, as in let ${name}: ${isList ? "string[] = []" : "string | null = null"}.`,
    fix: {
      title: `Declare it as ${printAnnotation(type)}`,
      edits: [{ op: "update", id: node.id, node: { ...node, type } }],
    },
  });
  return false;
}
