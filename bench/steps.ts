// What one step costs outside the engine, and how long a large API description takes to import: npm run bench -- steps
import { spawn } from "node:child_process";
import { once } from "node:events";
import {
  appFromSource,
  builtinCatalog,
  createGuard,
  findConnector,
  runCode,
  runDefinition,
  type StepContext,
} from "@heddle/connectors";
import { dump } from "js-yaml";

const ECHO = `require("node:http").createServer((request, response) => request.pipe(response.setHeader("content-type", "application/json")))
  .listen(0, "127.0.0.1", function () { console.log(String(this.address().port)) })`;

async function measure(name: string, times: number, work: (index: number) => Promise<unknown>): Promise<void> {
  for (let index = 0; index < times / 2; index++) await work(index);
  const [began, cpu] = [performance.now(), process.cpuUsage()];
  for (let index = 0; index < times; index++) await work(index);
  const { user, system } = process.cpuUsage(cpu);
  console.log(
    `${name}: ${((performance.now() - began) / times).toFixed(2)} ms, ${((user + system) / 1000 / times).toFixed(2)} ms of CPU`,
  );
}

/** Every schema refers to the next, and the last to the first. */
function largeDocument(operations: number): object {
  const numbers = Array.from({ length: operations }, (_, index) => index);
  const content = (index: number): object => ({
    "application/json": { schema: { $ref: `#/components/schemas/S${index % operations}` } },
  });
  const fields = (index: number): object =>
    Object.fromEntries(
      numbers
        .slice(0, 45)
        .map((field) => [
          `field${field}`,
          { type: "string", description: `Field ${field} of thing ${index}, described at the usual length.` },
        ]),
    );
  const schemas = numbers.map((index) => [
    `S${index}`,
    { properties: { ...fields(index), next: { $ref: `#/components/schemas/S${(index + 1) % operations}` } } },
  ]);
  const paths = numbers.map((index) => [
    `/things${index}/{id}`,
    { put: { requestBody: { content: content(index) }, responses: { 200: { content: content(index + 1) } } } },
  ]);
  return { openapi: "3.1.0", paths: Object.fromEntries(paths), components: { schemas: Object.fromEntries(schemas) } };
}

const echo = spawn(process.execPath, ["-e", ECHO]);
const host = `127.0.0.1:${Number(await once(echo.stdout, "data"))}`;
const guard = createGuard({ allowHosts: [host] });
const http = findConnector("http")!;
const client = { config: http.unconnected, request: guard.request };
const context = (): StepContext => ({ signal: new AbortController().signal, catalog: builtinCatalog() }) as StepContext;
await measure("http.request", 4000, (n) =>
  runDefinition(http.steps[0]!, client, { method: "POST", url: `http://${host}/`, body: { n } }, context()),
);
await guard.close();
echo.kill();

await measure("code.run", 1000, (n) =>
  runCode({ input: { n }, run: "async (input) => ({ n: input.n + 1 })" }, context()),
);

const document = largeDocument(1000);
for (const [format, text] of Object.entries({ JSON: JSON.stringify(document), YAML: dump(document) })) {
  await measure(`Importing ${(text.length / 1e6).toFixed(1)} MB of ${format}, 1,000 operations`, 1, async () =>
    appFromSource("api", text),
  );
}
