import { runTests } from "@heddle/engine";
import type { Diagnostic } from "@heddle/language";
import type { SourceOptions } from "../offline/catalog.ts";
import { checkFile } from "../offline/checked-file.ts";
import { runCode } from "../offline/sandbox.ts";
import { describeDiagnostics, hasErrors, type OutputOptions, printJson } from "../output.ts";

export async function test(files: string[], options: SourceOptions & OutputOptions): Promise<void> {
  const tests: { file: string; name: string; passed: boolean; problems: string[] }[] = [];
  const diagnostics: (Diagnostic & { file: string })[] = [];
  for (const file of files) {
    const checked = await checkFile(file, options);
    diagnostics.push(...checked.diagnostics.map((diagnostic) => ({ ...diagnostic, file })));
    if (checked.workflow) {
      const results = await runTests(checked.workflow, checked.catalog, { runCode });
      tests.push(...results.map(({ name, passed, problems }) => ({ file, name, passed, problems })));
    } else if (!options.json) console.log(`${await describeDiagnostics(file, checked.source, checked.diagnostics)}\n`);
  }
  const failed = tests.filter(({ passed }) => !passed).length;
  process.exitCode = failed > 0 || hasErrors(diagnostics) ? 1 : 0;
  if (options.json) return printJson({ tests, diagnostics });

  for (const { file, name, passed, problems } of tests) {
    console.log([`${passed ? "passed" : "FAILED"}  ${file}: ${name}`, ...problems].join("\n        "));
  }
  console.log(tests.length > 0 ? `${tests.length - failed} of ${tests.length} passed.` : "No tests ran.");
}
