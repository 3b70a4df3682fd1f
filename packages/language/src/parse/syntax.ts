import { parse, parseExpression, type ParserOptions } from "@babel/parser";
import type { Expression as ExpressionSyntax, Program } from "@babel/types";
import type { Diagnostic } from "../check/diagnostic.ts";
import { LIMITS } from "../tree/limits.ts";
import { pastLimit, Reader, Refusal } from "./reader.ts";

const MODULE: ParserOptions = { sourceType: "module", plugins: ["typescript"] };
const FRAGMENT: ParserOptions = { ...MODULE, allowReturnOutsideFunction: true };

const ADVICE: Record<string, string> = {
  AwaitNotInAsyncContext:
    "await needs an async function. Write async run(trigger), or async (item) => { … } in each and parallel.",
  IllegalBreakContinue:
    "break and continue work only inside for and while. To leave a callback of each or parallel, use return.",
};

export function programSyntax(source: string, fragment = false): Program {
  return parse(metered(source), fragment ? FRAGMENT : MODULE).program;
}

export function expressionSyntax(source: string): ExpressionSyntax {
  return parseExpression(metered(source), MODULE);
}

/**
 * TypeScript's grammar needs backtracking, which a few dozen nested `<` or `(a =` make exponential.
 * The parser has no limit of its own, so it is given a text that can be read only so many times over.
 */
function metered(source: string): string {
  let budget = 40 * source.length + 100_000;
  const text = Object.assign(Object(source) as object, {
    charCodeAt(index: number): number {
      if (--budget < 0) throw new RangeError("The code is too tangled to read.");
      return source.charCodeAt(index);
    },
  });
  return text as unknown as string;
}

/** Runs a reading over a text as people save it, and turns whatever ends it early into a diagnostic. */
export function readSource<Result>(
  text: string,
  read: (reader: Reader) => Result,
): { result: Result | null; reader: Reader; diagnostics: Diagnostic[]; failed: boolean } {
  const reader = new Reader(text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n"));
  try {
    if (reader.source.length > LIMITS.sourceCharacters) throw pastLimit("sourceCharacters");
    const result = read(reader);
    const diagnostics = reader.diagnostics.sort((a, b) => a.line! - b.line!);
    return { result, reader, diagnostics, failed: diagnostics.some(({ severity }) => severity === "error") };
  } catch (error) {
    return { result: null, reader, diagnostics: [explain(error, reader.source)], failed: true };
  }
}

function explain(error: unknown, source: string): Diagnostic {
  if (error instanceof Refusal) return error.diagnostic;
  const {
    loc,
    reasonCode = "",
    message,
  } = error as Error & { loc?: { line: number; column: number; index: number }; reasonCode?: string };
  if (!loc) {
    const advice = "The code is nested too deeply to read. Give its parts names with const, and flatten its blocks.";
    return new Refusal("too-large", advice).diagnostic;
  }
  const found = source.slice(loc.index, loc.index + 5);
  const key = reasonCode === "UnexpectedReservedWord" && found === "await" ? "AwaitNotInAsyncContext" : reasonCode;
  let advice = ADVICE[key] ?? `This is not valid TypeScript: ${message.replace(/\.? \(\d+:\d+\)$/, "")}.`;
  if (reasonCode === "UnexpectedToken") advice += " Look for a missing bracket, comma or quote here or just above.";
  if (/^[“”‘’]/.test(found)) advice = 'This is a curly quote, as word processors write them. Use a straight one: ".';
  if (source.includes("\0")) advice = "The file is not UTF-8 text. Save it as UTF-8.";
  if (loc.index >= source.trimEnd().length)
    advice = "The code ends too soon. Look for a bracket or quote that is left open.";
  const [line, column] = [loc.line, loc.column + 1];
  return new Refusal("syntax", advice, { line, column, endLine: line, endColumn: column + 1 }).diagnostic;
}
