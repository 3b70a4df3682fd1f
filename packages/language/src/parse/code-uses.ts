import type * as t from "@babel/types";
import type { CodeUse } from "../check/context.ts";
import { isFunction } from "./functions.ts";
import { expressionSyntax, readSource } from "./syntax.ts";

const DECLARING = new Set(["id", "params", "param"]);
const SKIPPED = new Set([
  "loc",
  "extra",
  "label",
  "leadingComments",
  "trailingComments",
  "innerComments",
  "comments",
  "typeAnnotation",
  "returnType",
  "typeParameters",
]);

/** Whether the text is one function and nothing else, so that it prints as just that. */
export function isSandboxCode(source: string): boolean {
  const { result } = readSource(source, (reader) => {
    const syntax = expressionSyntax(reader.source);
    return isFunction(syntax) && syntax.start === 0 && syntax.end === reader.source.length;
  });
  return result === true;
}

/** The names that sandboxed code uses and declares nowhere. */
export function usesOfCode(source: string): CodeUse[] {
  const declared = new Set<string>();
  const uses: CodeUse[] = [];
  const visit = (syntax: t.Node, declaring: boolean, member?: string): void => {
    if (syntax.type === "Identifier" && declaring) declared.add(syntax.name);
    else if (syntax.type === "Identifier") uses.push({ name: syntax.name, member, line: syntax.loc!.start.line - 1 });
    for (const [key, value] of Object.entries(syntax)) {
      const isName = (key === "key" || key === "property") && !("computed" in syntax && syntax.computed);
      if (SKIPPED.has(key) || isName) continue;
      const read =
        key === "object" && "property" in syntax && syntax.property.type === "Identifier"
          ? syntax.property.name
          : undefined;
      for (const child of [value].flat() as (t.Node | null)[]) {
        if (typeof child?.type === "string") visit(child, DECLARING.has(key) || (declaring && key !== "right"), read);
      }
    }
  };
  readSource(source, (reader) => visit(expressionSyntax(reader.source), false));
  return uses.filter(({ name }) => !declared.has(name));
}
