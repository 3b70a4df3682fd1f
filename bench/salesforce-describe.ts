// Puts recorded `describe` replies through the real connector and the checker, and tries every field of every object:
// each mistake that Salesforce would refuse must be one error, and each sound use none.
// Usage: npm run bench -- salesforce-describe FOLDER (of OBJECT.describe.json files)
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { builtinCatalog, jsonApi, withDiscovery } from "@heddle/connectors";
import { describeShape, type Field } from "@heddle/connectors/salesforce/describe";
import { discover } from "@heddle/connectors/salesforce/discover";
import { checkSource } from "@heddle/language";

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds the describe replies.");

const replies = readdirSync(folder)
  .filter((name) => name.endsWith(".describe.json"))
  .map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")) as { name: string });

async function recorded(url: Parameters<typeof fetch>[0]): Promise<Response> {
  return Response.json(replies.find(({ name }) => String(url).endsWith(`/${name}/describe`)) ?? { sobjects: replies });
}

const api = jsonApi({ service: "Salesforce", fetch: recorded, baseUrl: "https://recorded.invalid" });
const discovery = await discover({ api, extraObjects: [], userId: async () => "" }, AbortSignal.timeout(60_000));
const apps = builtinCatalog().apps.map((app) => (app.name === "salesforce" ? withDiscovery(app, discovery) : app));
const catalog = { apps };

const tally = new Map<string, { tried: number; right: number; example?: string }>();

function expect(kind: string, body: string, wanted?: RegExp): void {
  const source = `export default workflow({ name: "x", trigger: triggers.manual({}), async run(trigger) { ${body} } });`;
  const errors = checkSource(source, catalog)
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(({ code, message }) => `${code}: ${message}`);
  const right = wanted ? errors.length === 1 && wanted.test(errors[0] ?? "") : errors.length === 0;
  const count = tally.get(kind) ?? { tried: 0, right: 0, example: errors[0] };
  tally.set(kind, { ...count, tried: count.tried + 1, right: count.right + Number(right) });
  if (!right) console.error(`Wrong (${kind}): ${body}\n  ${errors.join("\n  ") || "no error"}`);
}

function soundValue({ type, picklistValues }: Field): string {
  const samples: Record<string, unknown> = {
    boolean: true,
    date: "2027-01-04",
    datetime: "2027-01-04T09:00:00Z",
    email: "a@b.example",
  };
  return JSON.stringify(
    picklistValues[0]?.value ?? samples[type] ?? (/^(int|double|currency|percent)$/.test(type) ? 1 : "x"),
  );
}

for (const { name: object, fields } of replies.map((reply) => describeShape.parse(reply))) {
  const read = (name: string): string =>
    `const found = await salesforce.getRecord({ object: "${object}", id: "x" }); return found.${name};`;
  const write = (pair: string): string =>
    `await salesforce.updateRecord({ object: "${object}", id: "x", fields: { ${pair} } });`;
  const filter = (pair: string): string => `await salesforce.findRecords({ object: "${object}", where: { ${pair} } });`;

  for (const field of fields) {
    const { name } = field;
    const pair = `${name}: ${soundValue(field)}`;
    expect("sound use accepted", read(name));
    expect("missing field refused", read(`${name}x`), /^unknown-field/);
    for (const use of [write, filter]) expect("missing field refused", use(`${name}x: 1`), /^unknown-input/);

    if (field.updateable) expect("sound use accepted", write(pair));
    else expect("write to a read-only field refused", write(pair), /read-only/);

    const filterable = field.filterable && field.type !== "address";
    if (filterable) expect("sound use accepted", filter(pair));
    else expect("filter on an unfilterable field refused", filter(pair), /filter/i);

    if (field.picklistValues.length === 0) continue;
    for (const use of [...(field.updateable ? [write] : []), ...(filterable ? [filter] : [])]) {
      if (field.restrictedPicklist)
        expect("value outside a restricted picklist refused", use(`${name}: "Other value"`), /^invalid-value/);
      else expect("sound use accepted", use(`${name}: "Other value"`));
    }
  }
}

for (const [kind, { tried, right, example }] of tally)
  console.log(`${kind}: ${right} of ${tried}${example ? `\n  ${example}` : ""}`);
process.exitCode = [...tally.values()].every(({ tried, right }) => tried === right) ? 0 : 1;
