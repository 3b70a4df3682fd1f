import type { Catalog, CatalogApp } from "@heddle/language";
import { builtinCatalog } from "@heddle/connectors";
import { usageFailure } from "../failure.ts";
import { readJson, readText } from "../files.ts";
import { CATALOG_FILE, findUpwards } from "./project.ts";

export type SourceOptions = { source?: string[] };

function pulledApps(folder: string): CatalogApp[] {
  const file = findUpwards(CATALOG_FILE, folder) ?? findUpwards(CATALOG_FILE, ".");
  if (!file) return [];
  const apps = (readJson(file) as Partial<Catalog> | null)?.apps;
  if (!Array.isArray(apps)) throw usageFailure(`${file} is not a catalog: run \`heddle pull\` to write it again.`);
  return apps;
}

async function sourceApp(argument: string): Promise<CatalogApp> {
  const [, name, file] = /^([\p{ID_Start}_$][\p{ID_Continue}$]*)=(.+)$/u.exec(argument) ?? [];
  if (!name || !file) {
    throw usageFailure(
      `--source ${argument}: write NAME=FILE, where NAME can be a name in code, such as crm=openapi.yaml.`,
    );
  }
  const text = readText(file);
  const { appFromSource } = await import("@heddle/connectors");
  try {
    return await appFromSource(name, text);
  } catch (error) {
    throw usageFailure(`Cannot use ${file} as a source: ${(error as Error).message}`);
  }
}

/** The built-in steps, the snapshot that `heddle pull` saved, and each source. A later app replaces one of its name. */
export async function localCatalog(folder: string, options: SourceOptions): Promise<Catalog> {
  const sources = await Promise.all((options.source ?? []).map(sourceApp));
  const twice = sources.find(({ name }, index) => sources.findIndex((other) => other.name === name) < index);
  if (twice) throw usageFailure(`Two sources are called ${twice.name}. Give each a name of its own.`);
  const apps = [...builtinCatalog().apps, ...pulledApps(folder), ...sources];
  return { apps: [...new Map(apps.map((app) => [app.name, app])).values()] };
}
