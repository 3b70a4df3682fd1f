import { existsSync } from "node:fs";
import path from "node:path";

export function pathFolders(): string[] {
  return (process.env.PATH ?? "").split(path.delimiter).filter(Boolean);
}

export function isOnPath(command: string): boolean {
  return pathFolders().some((folder) => existsSync(path.join(folder, command)));
}
