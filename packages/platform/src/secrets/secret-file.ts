import { existsSync, linkSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { newId } from "../kernel/ids.ts";

/** Writes beside the file first, so that no process ever reads half a secret. */
function stage(file: string, content: string): string {
  const staged = `${file}.${newId("new")}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(staged, content, { mode: 0o600, flush: true });
  return staged;
}

/** Leaves an existing file alone. Linking never replaces, so processes that start together agree on one secret. */
export function createSecretFile(file: string, content: string): void {
  if (existsSync(file)) return;
  const staged = stage(file, content);
  try {
    linkSync(staged, file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  } finally {
    rmSync(staged);
  }
}

export function replaceSecretFile(file: string, content: string): void {
  renameSync(stage(file, content), file);
}
