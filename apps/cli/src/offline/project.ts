import { existsSync } from "node:fs";
import path from "node:path";

/** The files that `heddle pull` writes beside a team's workflows. */
export const CATALOG_FILE = "heddle.catalog.json";
export const SDK_FILE = "heddle.sdk.ts";
export const LINKS_FILE = "heddle.links.json";

/** The nearest file of this name, in a folder or above it. */
export function findUpwards(name: string, from: string): string | undefined {
  const folder = path.resolve(from);
  const file = path.join(folder, name);
  if (existsSync(file)) return file;
  return path.dirname(folder) === folder ? undefined : findUpwards(name, path.dirname(folder));
}
