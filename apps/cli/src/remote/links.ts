import { hash } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import path from "node:path";
import { readJson } from "../files.ts";
import { LINKS_FILE } from "../offline/project.ts";

/** Which workflow a file is, and what it held when the server and it last agreed. */
type Link = { id: string; revision: number; digest: string };

export type Links = { byFile: Record<string, Link | undefined>; save(): void };

export const digestOf = (source: string): string => hash("sha1", source.replaceAll("\r\n", "\n"));

/** A folder can be pushed to several workspaces, so each has its own links. */
export function openLinks(folder: string, workspaceId: string): Links {
  const file = path.join(folder, LINKS_FILE);
  const all = (existsSync(file) ? readJson(file) : {}) as Record<string, Links["byFile"]>;
  return { byFile: (all[workspaceId] ??= {}), save: () => writeFileSync(file, `${JSON.stringify(all, null, 2)}\n`) };
}
