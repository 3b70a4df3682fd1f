import type { CatalogApp } from "@heddle/language";
import { builtinCatalog } from "../catalog.ts";
import type { Discovery } from "../kit/contracts.ts";
import { StepError } from "../kit/step-error.ts";
import { withDiscovery } from "../kit/to-catalog.ts";
import { importTools } from "../mcp/import-tools.ts";
import { importOpenApi } from "../openapi/import.ts";
import { titleOf } from "./names.ts";
import { parseDocument } from "./parse-document.ts";
import { isLoose } from "./schema-keywords.ts";

/** What the SDK exports beside the apps, what expressions use, and JavaScript's reserved words. */
const RESERVED = new Set(
  `workflow triggers trigger named raw literal each parallel now dates numbers input parseInt parseFloat encodeURIComponent undefined
  arguments async await break case catch class const continue debugger default delete do else enum eval export extends false
  finally for function if implements import in instanceof interface let new null package private protected public return static
  super switch this throw true try typeof var void while with yield`.split(/\s+/),
);

/** Why a source cannot go by this name in code, if it cannot. */
export function sourceNameProblem(name: string): string | undefined {
  if (!/^[a-z][A-Za-z0-9_]{0,39}$/.test(name)) {
    return `"${name}" cannot name steps in code. Use letters and digits, starting with a small letter, as in "billing".`;
  }
  return RESERVED.has(name) ? `"${name}" already means something in workflow code. Choose another name.` : undefined;
}

export function isBuiltinApp(name: string): boolean {
  return builtinCatalog().apps.some((app) => app.name === name);
}

/** The app that one MCP server or OpenAPI document is. */
export function sourceApp(name: string, connector: string, discovery: Discovery): CatalogApp {
  const title = titleOf(name);
  const description = discovery.description ?? `The steps of ${title}.`;
  return withDiscovery(
    { name, title, description, connector, needsConnection: true, steps: [], triggers: [], lookups: [] },
    discovery,
  );
}

/** Reads an OpenAPI document, or the JSON result of MCP's `tools/list`. It throws if the text is neither. */
export function appFromSource(name: string, text: string): CatalogApp {
  const problem = sourceNameProblem(name);
  if (problem) throw new StepError("refused", problem);
  const document = parseDocument(text);
  const result = isLoose(document) && isLoose(document.result) ? document.result : document;
  const tools = isLoose(result) ? result.tools : result;
  return Array.isArray(tools)
    ? sourceApp(name, "mcp", importTools(tools))
    : sourceApp(name, "openapi", importOpenApi(document));
}
