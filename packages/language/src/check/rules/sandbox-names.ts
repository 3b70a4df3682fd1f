import { findStep, indexCatalog } from "../../catalog/find.ts";
import type { ExpressionOf } from "../../tree/expression.ts";
import type { Context, Finding } from "../context.ts";
import { explainUnknownStep } from "./unknown-step.ts";

/** Sandboxed code sees only its input and the catalog's steps. */
export function checkSandboxNames(context: Context, code: ExpressionOf<"code">): void {
  const { apps } = indexCatalog(context.catalog);
  const reported = new Set<string>();
  for (const { name, member, line } of context.options.readCode?.(code.source) ?? []) {
    const step = `${name}.${member}`;
    let finding: Finding | undefined;
    if (apps.has(name) && member !== undefined && findStep(context.catalog, step)) continue;
    if (context.scope.find(name)) {
      finding = {
        code: "unknown-name",
        message: `The code cannot see "${name}", only its own input. Pass it in with input: { ${name} }, and read input.${name}.`,
      };
    } else if (apps.has(name) && member !== undefined) {
      const { message, suggestions } = explainUnknownStep(context.catalog, step);
      finding = { code: "unknown-step", message, suggestions };
    }
    if (!finding || reported.has(finding.message)) continue;
    reported.add(finding.message);
    const diagnostic = context.report({ ...finding, at: code });
    if (diagnostic?.line === undefined) continue;
    diagnostic.line += line;
    delete diagnostic.column;
    delete diagnostic.endLine;
    delete diagnostic.endColumn;
  }
}
