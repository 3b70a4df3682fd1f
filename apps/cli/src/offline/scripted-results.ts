import { isJsonObject, type ScriptedResults } from "@heddle/language";
import { usageFailure } from "../failure.ts";
import { readJson } from "../files.ts";

const SHAPE = '{ "output": … }, { "error": "…" } or a list of those';

const isResult = (value: unknown): boolean =>
  isJsonObject(value) && ("error" in value ? typeof value.error === "string" : "output" in value);

export function readScriptedResults(file: string): ScriptedResults {
  const results = readJson(file);
  if (!isJsonObject(results)) throw usageFailure(`${file} must be an object that maps a step's name to ${SHAPE}.`);
  for (const [step, result] of Object.entries(results)) {
    if (!(Array.isArray(result) ? result.every(isResult) : isResult(result))) {
      throw usageFailure(`In ${file}, "${step}" must be ${SHAPE}.`);
    }
  }
  return results as ScriptedResults;
}
