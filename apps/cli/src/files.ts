import { readFileSync, statSync } from "node:fs";
import { type Json, parseJson } from "@heddle/language/values/json";
import { usageFailure } from "./failure.ts";

const MAX_FILE_MB = 50;

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder; name a file",
  EACCES: "you may not read it",
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text; save it as UTF-8",
};

export function readText(file: string): string {
  try {
    if (statSync(file).size > MAX_FILE_MB * 2 ** 20) throw new Error(`it is larger than ${MAX_FILE_MB} MB`);
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw usageFailure(`Cannot read ${file}: ${REASONS[code] ?? message}.`);
  }
}

export function readJson(file: string): Json {
  const text = readText(file);
  try {
    return parseJson(text);
  } catch (error) {
    throw usageFailure(`${file} is not JSON: ${(error as Error).message}.`);
  }
}
