import { existsSync } from "node:fs";
import path from "node:path";
import { readText } from "../files.ts";
import { LINKS_FILE } from "../offline/project.ts";
import { describeDiagnostics, hasErrors, type OutputOptions, printJson } from "../output.ts";
import { api, Refusal, serverUrl } from "../remote/api.ts";
import { digestOf, type Links, openLinks } from "../remote/links.ts";

type Options = OutputOptions & { publish?: boolean; force?: boolean };

async function linksBeside(file: string): Promise<Links | undefined> {
  const folder = path.dirname(file);
  return existsSync(path.join(folder, LINKS_FILE)) ? openLinks(folder, (await api("workspace.get", {})).id) : undefined;
}

async function reportRefusal(
  file: string,
  source: string,
  { code, message, diagnostics }: Refusal,
  options: Options,
): Promise<void> {
  process.exitCode = 1;
  if (options.json) return printJson({ error: { code, message }, diagnostics });
  console.error(`${await describeDiagnostics(file, source, diagnostics)}\n\nNothing was published.`);
}

export async function push(file: string, options: Options): Promise<void> {
  const source = readText(file);
  const links = await linksBeside(file);
  const link = links?.byFile[path.basename(file)];
  const base = { id: link?.id, revision: options.force ? undefined : link?.revision };
  const pushed = await api("workflows.push", { source, publish: options.publish, ...base }).catch((error: unknown) => {
    if (error instanceof Refusal && error.diagnostics.length > 0) return error;
    throw error;
  });
  if (pushed instanceof Refusal) return reportRefusal(file, source, pushed, options);

  const { id, revision, version, webhookUrl, status, diagnostics } = pushed;
  // After a merge the file lacks the other changes, so it keeps its old base: the next push must not undo them.
  if (links) {
    links.byFile[path.basename(file)] = {
      id,
      revision: pushed.merged && link ? link.revision : revision,
      digest: digestOf(source),
    };
    links.save();
  }
  process.exitCode = hasErrors(diagnostics) ? 1 : 0;
  if (options.json) return printJson(pushed);
  if (diagnostics.length > 0) console.log(`${await describeDiagnostics(file, source, diagnostics)}\n`);
  console.log(`${version ? `Published version ${version}` : "Saved as a draft"}: ${serverUrl()}/workflow?id=${id}`);
  if (pushed.merged) console.log("Changes made in the app were merged in. `heddle pull` fetches them.");
  if (status !== "active") console.log(`It is ${status}, so it will not run until it is resumed.`);
  if (webhookUrl) console.log(`Webhook: ${webhookUrl}`);
}
