import type { SourceOptions } from "../offline/catalog.ts";
import { checkFile } from "../offline/checked-file.ts";
import { count, describeDiagnostics, hasErrors, type OutputOptions, printJson } from "../output.ts";

export async function check(files: string[], options: SourceOptions & OutputOptions): Promise<void> {
  const results = await Promise.all(files.map(async (file) => ({ file, ...(await checkFile(file, options)) })));
  const diagnostics = results.flatMap(({ file, diagnostics }) =>
    diagnostics.map((diagnostic) => ({ ...diagnostic, file })),
  );
  process.exitCode = hasErrors(diagnostics) ? 1 : 0;
  if (options.json) return printJson({ diagnostics });

  for (const { file, source, diagnostics } of results) {
    if (diagnostics.length > 0) console.log(`${await describeDiagnostics(file, source, diagnostics)}\n`);
  }
  const errors = diagnostics.filter((diagnostic) => diagnostic.severity === "error").length;
  const tally = `${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}.`;
  console.log(diagnostics.length > 0 ? tally : "No problems found.");
}
