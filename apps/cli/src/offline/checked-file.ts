import path from "node:path";
import { type Catalog, checkSource, type Diagnostic, type Workflow } from "@heddle/language";
import { readText } from "../files.ts";
import { hasErrors } from "../output.ts";
import { localCatalog, type SourceOptions } from "./catalog.ts";

/** `workflow` is there only when the file has no error. */
export type CheckedFile = { source: string; catalog: Catalog; diagnostics: Diagnostic[]; workflow: Workflow | null };

export async function checkFile(file: string, options: SourceOptions): Promise<CheckedFile> {
  const source = readText(file);
  const catalog = await localCatalog(path.dirname(file), options);
  const { workflow, diagnostics } = checkSource(source, catalog);
  return { source, catalog, diagnostics, workflow: hasErrors(diagnostics) ? null : workflow };
}
