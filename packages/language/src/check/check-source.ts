import { firstOfEach } from "../values/first-of-each.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { usesOfCode } from "../parse/code-uses.ts";
import { parseLeniently, type ParsedWorkflow } from "../parse/parse.ts";
import type { Workflow } from "../tree/workflow.ts";
import { checkWorkflow } from "./check.ts";
import type { Diagnostic, DiagnosticCode } from "./diagnostic.ts";

/** Errors that stand on their own even when some of the code could not be read. */
const INDEPENDENT = new Set<DiagnosticCode>(["unknown-step", "unknown-input", "invalid-value", "unresolved", "race"]);

/** Parses and checks. `workflow` is there whenever the code could be read, whatever the checker found. */
export function checkSource(
  source: string,
  catalog: Catalog,
  options: { previous?: Workflow | null; publish?: boolean } = {},
): ParsedWorkflow {
  const { workflow, readable, diagnostics, locations } = parseLeniently(source, options.previous);
  if (!readable) return { workflow, diagnostics, locations };
  let found = checkWorkflow(readable, catalog, { publish: options.publish, locations, readCode: usesOfCode });
  if (!workflow) {
    const stands = ({ code, severity, line }: Diagnostic): boolean =>
      severity === "error" && INDEPENDENT.has(code) && !diagnostics.some((other) => other.line === line);
    found = found.filter(stands).map(({ fix: _fix, ...diagnostic }) => diagnostic);
  }
  const all = [...diagnostics, ...distinct(found)].sort((a, b) => (a.line ?? Infinity) - (b.line ?? Infinity) || 0);
  return { workflow, diagnostics: all, locations };
}

/** One piece of code can stand for several parts of the tree, as the value in `const [a, b] = value` does. */
function distinct(found: Diagnostic[]): Diagnostic[] {
  return firstOfEach(found, ({ line, column, message }) => `${line}:${column} ${message}`);
}
