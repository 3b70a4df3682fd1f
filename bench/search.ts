// How many of the operations that FLOW-BENCH's requests need does catalog search put in its top 20?
// Usage: npm run bench -- search FOLDER [--misses]   (the folder holds cases.json and ootb_catalog.json)
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Catalog, CatalogApp } from "@heddle/language";
import { searchCatalog } from "@heddle/language/search/search-catalog";

type Operation = { id: string; description: string };
type Case = {
  input: { utterance: string; prior_sequence: string | string[] };
  expected_output: { sequence: string[] };
};

const [folder, flag] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds FLOW-BENCH's cases.json and ootb_catalog.json.");
const read = <Content>(name: string): Content => JSON.parse(readFileSync(join(folder, name), "utf8")) as Content;
const operations = read<Operation[]>("ootb_catalog.json");

/** An id is APP_OBJECT__VERSION__VERB_OBJECT. It becomes an app and a step, as an imported source's would. */
function toCatalog(): Catalog {
  const apps = new Map<string, CatalogApp>();
  for (const { id, description } of operations) {
    const [owner = id, , ...rest] = id.split("__");
    const name = owner.slice(0, owner.lastIndexOf("_"));
    const app = apps.get(name) ?? {
      name,
      title: name,
      description: "",
      connector: "openapi",
      needsConnection: true,
      steps: [],
      triggers: [],
      lookups: [],
    };
    apps.set(name, app);
    const title = rest.join(" ");
    app.steps.push({
      name: `${name}.${title}`,
      title,
      description,
      effect: "write",
      input: {},
      output: {},
      summary: id,
    });
  }
  return { apps: [...apps.values()] };
}

const catalog = toCatalog();
const steps = catalog.apps.flatMap((app) => app.steps);
const used = (code: string | string[]): string[] =>
  operations.map(({ id }) => id).filter((id) => [code].flat().join("\n").includes(`${id}(`));

const started = performance.now();
searchCatalog(catalog, "index");
const indexed = performance.now();
const cases = read<Case[]>("cases.json");
let needed = 0;
let found = 0;
for (const { input, expected_output: expected } of cases) {
  // An edit's planner already has the steps of the open workflow, and searches near them for the new ones.
  const present = used(input.prior_sequence);
  const wanted = used(expected.sequence).filter((id) => !present.includes(id));
  const near = steps.filter((step) => present.includes(step.summary ?? "")).map((step) => step.name);
  const top = searchCatalog(catalog, input.utterance, { limit: 20, near }).map((hit) => hit.entry.summary);
  const missed = wanted.filter((id) => !top.includes(id));
  needed += wanted.length;
  found += wanted.length - missed.length;
  if (flag === "--misses" && missed.length > 0) console.log(`${input.utterance}\n  ${missed.join("\n  ")}`);
}
console.log(`In the top 20: ${found} of ${needed} needed operations (${((100 * found) / needed).toFixed(1)}%)`);
console.log(`Indexing ${operations.length} operations: ${(indexed - started).toFixed(0)} ms`);
console.log(`One search: ${((performance.now() - indexed) / cases.length).toFixed(1)} ms`);
