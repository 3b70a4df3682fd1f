import { type Rehearsal, rehearse as runRehearsal } from "@heddle/engine";
import { type Catalog, findStep, nearMatches, type ScriptedResults, stringifyJson } from "@heddle/language";
import { readTime } from "@heddle/language/evaluate/index";
import { progress, usageFailure } from "../failure.ts";
import type { SourceOptions } from "../offline/catalog.ts";
import { checkFile } from "../offline/checked-file.ts";
import { eventFor } from "../offline/event.ts";
import { runCode } from "../offline/sandbox.ts";
import { readScriptedResults } from "../offline/scripted-results.ts";
import { describeDiagnostics, type OutputOptions, printJson } from "../output.ts";

type Options = SourceOptions & OutputOptions & { trigger?: string; results?: string; now?: string };
type Result = Omit<Rehearsal, "entries">;

const notStarted = (message: string): Result => ({ status: "failed", output: null, error: { message }, calls: [] });

function warnOfUnknownSteps(results: ScriptedResults, catalog: Catalog): void {
  for (const name of Object.keys(results).filter((step) => !findStep(catalog, step))) {
    const [near] = nearMatches(
      name,
      catalog.apps.flatMap((app) => app.steps.map((step) => step.name)),
    ).suggestions;
    progress(
      `The results name ${name}, which is not a step, so they are not used.${near ? ` Did you mean ${near}?` : ""}`,
    );
  }
}

function report({ status, output, error, calls }: Result, options: Options, extra?: object): void {
  process.exitCode = status === "succeeded" ? 0 : 1;
  if (options.json)
    return printJson({ status, output, error, calls: calls.map(({ step, input }) => ({ step, input })), ...extra });
  for (const [index, { step, input }] of calls.entries()) console.log(`${index + 1}. ${step} ${stringifyJson(input)}`);
  if (error) console.log(`Failed${error.step ? ` at ${error.step}` : ""}: ${error.message}`);
  else console.log(output === null ? "Succeeded." : `Succeeded, with ${stringifyJson(output, 2)}`);
}

export async function rehearse(file: string, options: Options): Promise<void> {
  const { now } = options;
  if (now && !readTime(now)) throw usageFailure(`--now ${now} is not a time. Write one as 2027-03-01T09:00:00Z.`);
  const results = options.results ? readScriptedResults(options.results) : {};
  const { source, catalog, diagnostics, workflow } = await checkFile(file, options);
  if (!workflow) {
    if (!options.json) console.log(`${await describeDiagnostics(file, source, diagnostics)}\n`);
    const first = diagnostics.find(({ severity }) => severity === "error");
    return report(notStarted(`${file} does not pass the check. ${first?.message}`), options, { diagnostics });
  }
  warnOfUnknownSteps(results, catalog);
  const { event, problem } = eventFor(workflow, catalog, options.trigger);
  report(
    problem ? notStarted(problem) : await runRehearsal({ workflow, catalog, trigger: event, results, now, runCode }),
    options,
  );
}
