import type { Diagnostic } from "../check/diagnostic.ts";
import type { Expression } from "../tree/expression.ts";
import { parseExpression, type ParsedExpression } from "./parse.ts";

// `}}` can also stand inside the expression, so each is tried as its end, up to this many.
const MOST_ENDINGS = 50;

/** The text of a canvas field. One that holds only `{{x}}` is x itself, and keeps x's type. */
export function parseField(text: string): ParsedExpression {
  const parts: (string | Expression)[] = [];
  let from = 0;
  for (let open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", from)) {
    if (open > from) parts.push(text.slice(from, open));
    const inner = readBraces(text, open + 2);
    if ("code" in inner) return { expression: null, diagnostics: [{ ...inner, ...positionOf(text, open) }] };
    parts.push(inner.expression);
    from = inner.end;
  }
  if (from < text.length) parts.push(text.slice(from));
  const [only = ""] = parts;
  if (parts.length > 1) return { expression: { kind: "template", parts }, diagnostics: [] };
  return { expression: typeof only === "string" ? { kind: "literal", value: only } : only, diagnostics: [] };
}

function readBraces(text: string, start: number): { expression: Expression; end: number } | Diagnostic {
  let first: Diagnostic | undefined;
  let close = text.indexOf("}}", start);
  for (let tries = 0; close >= 0 && tries < MOST_ENDINGS; tries++, close = text.indexOf("}}", close + 1)) {
    const code = text.slice(start, close);
    if (code.trim() === "") return syntaxError("Put a value between {{ and }}, or remove them.");
    const { expression, diagnostics } = parseExpression(code);
    if (expression) return { expression, end: close + 2 };
    if (diagnostics[0]!.code !== "syntax") return diagnostics[0]!;
    first ??= diagnostics[0];
  }
  return first ?? syntaxError('A {{ is never closed. Add }}, or write {{literal("{{")}} for the braces themselves.');
}

function syntaxError(message: string): Diagnostic {
  return { code: "syntax", severity: "error", message };
}

function positionOf(text: string, index: number): Pick<Diagnostic, "line" | "column" | "endLine" | "endColumn"> {
  const lines = text.slice(0, index).split("\n");
  const [line, column] = [lines.length, lines.at(-1)!.length + 1];
  return { line, column, endLine: line, endColumn: column + 2 };
}
