import { findApp } from "../../catalog/find.ts";
import type { Context } from "../context.ts";
import { advise, nearMatches } from "../suggest.ts";

export function checkConnection(context: Context, entryName: string, chosen: string | undefined): void {
  const app = findApp(context.catalog, entryName);
  if (!app?.connections) return;
  const { connections, title, needsConnection } = app;
  const severity = context.options.publish ? "error" : "warning";
  if (chosen !== undefined && !connections.includes(chosen)) {
    const matches = nearMatches(chosen, connections);
    const advice = connections.length > 0 ? advise(matches, connections) : "Add it under Connections.";
    context.report({
      code: "missing-connection",
      severity,
      message: `${title} has no connection called "${chosen}". ${advice}`,
      suggestions: matches.suggestions,
    });
  } else if (needsConnection && connections.length === 0) {
    const message = `${title} is not connected. Connect it under Connections.`;
    if (!context.diagnostics.some((earlier) => earlier.message === message))
      context.report({ code: "missing-connection", severity, message });
  }
}
