import { selfContained } from "@heddle/connectors/kit/self-contained";
import { type Catalog, type CatalogApp, generateSdk, type StepEntry } from "@heddle/language";
import { searchCatalog } from "@heddle/language/search/search-catalog";
import { localCatalog, type SourceOptions } from "../offline/catalog.ts";
import { type OutputOptions, printJson, printTable } from "../output.ts";

type Options = SourceOptions & OutputOptions & { search?: string; limit: number; sdk?: boolean };
type Listed = { app: CatalogApp; entry: StepEntry };

const LONGEST_DESCRIPTION = 90;

function stepsOf(all: Catalog, { search, limit }: Options): Listed[] {
  if (search === undefined) return all.apps.flatMap((app) => app.steps.map((entry) => ({ app, entry })));
  return searchCatalog(all, search, { kind: "step", limit }) as Listed[];
}

function withSchemas({ app, entry: { name, description, effect, input, output } }: Listed): object {
  const [wholeInput, wholeOutput] = [input, output].map((schema) =>
    selfContained({ ...schema, $defs: schema.$defs ? { ...app.definitions, ...schema.$defs } : app.definitions }),
  );
  return { name, description, effect, input: wholeInput, output: wholeOutput };
}

function shorten(description: string): string {
  const line = description.replaceAll(/[\s\p{Cc}]+/gu, " ");
  return line.length > LONGEST_DESCRIPTION ? `${line.slice(0, LONGEST_DESCRIPTION - 1)}…` : line;
}

export async function catalog(options: Options): Promise<void> {
  const all = await localCatalog(".", options);
  if (options.sdk) return console.log(generateSdk(all).trimEnd());
  const steps = stepsOf(all, options);
  const skipped = all.apps.flatMap((app) => app.skipped ?? []);
  if (options.json) return printJson({ steps: steps.map(withSchemas), skipped });

  printTable(steps.map(({ entry }) => [entry.name, entry.effect, shorten(entry.description)]));
  if (steps.length === 0) console.log("No step matches. Try other words.");
  if (options.search === undefined) for (const { name, reason } of skipped) console.log(`Skipped ${name}: ${reason}`);
}
