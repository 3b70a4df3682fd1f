import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { stringifyJson } from "@heddle/language/values/json";
import { readText } from "../files.ts";
import { CATALOG_FILE, SDK_FILE } from "../offline/project.ts";
import { count, type OutputOptions, printJson } from "../output.ts";
import { api } from "../remote/api.ts";
import { digestOf, type Links, openLinks } from "../remote/links.ts";
import { allWorkflows, type Listed } from "../remote/workflows.ts";

function fileFor(folder: string, links: Links, { id, name }: Listed): string {
  const linked = Object.keys(links.byFile).find((file) => links.byFile[file]?.id === id);
  if (linked) return path.basename(linked);
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "workflow";
  for (let copy = 1; ; copy++) {
    const file = `${stem}${copy > 1 ? `-${copy}` : ""}.ts`;
    if (!links.byFile[file] && !existsSync(path.join(folder, file))) return file;
  }
}

export async function pull(folder: string, options: OutputOptions & { force?: boolean }): Promise<void> {
  const [workspace, { catalog }, sdk, listed] = await Promise.all([
    api("workspace.get", {}),
    api("catalog.get", {}),
    api("catalog.sdk", {}),
    allWorkflows(),
  ]);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path.join(folder, CATALOG_FILE), stringifyJson(catalog));
  writeFileSync(path.join(folder, SDK_FILE), sdk.source);

  const links = openLinks(folder, workspace.id);
  const workflows: { id: string; file: string; kept: boolean }[] = [];
  for (const workflow of listed) {
    const name = fileFor(folder, links, workflow);
    const file = path.join(folder, name);
    const link = existsSync(file) && !options.force ? links.byFile[name] : undefined;
    const kept = link !== undefined && digestOf(readText(file)) !== link.digest;
    workflows.push({ id: workflow.id, file, kept });
    if (kept || link?.revision === workflow.revision) continue;
    const { id, revision, code } = await api("workflows.get", { id: workflow.id });
    writeFileSync(file, code);
    links.byFile[name] = { id, revision, digest: digestOf(code) };
    links.save();
  }
  links.save();

  if (options.json)
    return printJson({ catalog: path.join(folder, CATALOG_FILE), sdk: path.join(folder, SDK_FILE), workflows });
  for (const { file } of workflows.filter(({ kept }) => kept)) {
    console.log(`Kept ${file}, which has changes of yours. Push it, or pull with --force.`);
  }
  console.log(`Pulled the catalog, the SDK and ${count(workflows.length, "workflow")} from ${workspace.name}.`);
}
