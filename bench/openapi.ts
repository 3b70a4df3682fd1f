// Imports every API description in a folder, and has Prism judge a sample call to each operation.
// npm run bench -- openapi FOLDER [PATH_TO_PRISM] [FILE_FILTER]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { gunzipSync } from "node:zlib";
import { createGuard, sourceApp } from "@heddle/connectors";
import { buildRequest } from "@heddle/connectors/openapi/build-request";
import { importOpenApi } from "@heddle/connectors/openapi/import";
import { parseDocument } from "@heddle/connectors/sources/parse-document";
import { sampleFor } from "@heddle/engine";
import { type JsonObject, type JsonSchema, schemasFor, validateValue } from "@heddle/language";
import * as fc from "fast-check";

const [folder, prism, filter = ""] = process.argv.slice(2);
if (!folder) throw new Error("Give the folder that holds the documents.");

type Imported = ReturnType<typeof importOpenApi>;

async function startPrism(program: string, file: string): Promise<{ url: string; stop(): Promise<unknown> }> {
  const port = String(20_000 + Math.floor(Math.random() * 10_000));
  const child = spawn(program, ["mock", "--host", "127.0.0.1", "--port", port, "--no-multiprocess", file], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const listening = new Promise((resolve) =>
    createInterface(child.stdout).on("line", (line) => line.includes("is listening") && resolve(true)),
  );
  if ((await Promise.race([listening, exited])) !== true) throw new Error(`Prism could not serve ${file}.`);
  return { url: `http://127.0.0.1:${port}`, stop: () => (child.kill(), exited) };
}

/** Prism's verdict on the request alone. It also fails to make some replies, which says nothing about the request. */
function complaintIn(status: number, headers: Record<string, unknown>, body: string): string | undefined {
  const violations = String(headers["sl-violations"] ?? "");
  if (violations.includes('"location":["request"')) return violations;
  const refused =
    /errors#(UNPROCESSABLE_ENTITY|NO_PATH|NO_METHOD|UNAUTHORIZED|INVALID_CONTENT_TYPE|NOT_ACCEPTABLE|NO_SERVER)/.test(
      body,
    );
  return refused || (status >= 400 && !body.includes("stoplight.io/prism/errors"))
    ? `${status} ${body.replace(/^.*"validation":/, "")}`
    : undefined;
}

/** Gives examples to the schemas that rehearsal's samples would not fit, such as those with a pattern. */
async function addExamples(value: unknown): Promise<void> {
  if (typeof value !== "object" || value === null) return;
  const schema = value as JsonSchema;
  if (schema.uniqueItems && (schema.minItems ?? 0) > 1)
    schema.examples = [Array.from({ length: schema.minItems! }, (_, n) => String(n + 1))];
  if (schema.format === "byte") schema.examples = ["c2FtcGxl"];
  if (typeof schema.pattern === "string") {
    const texts = await fc.sample(fc.stringMatching(new RegExp(schema.pattern)), { seed: 1, numRuns: 30 });
    schema.examples = texts.filter((text) => text !== "" && validateValue({ ...schema }, text).length === 0);
  }
  for (const part of Object.values(value)) await addExamples(part);
}

async function judgeCalls(url: string, imported: Imported, document: string): Promise<number> {
  await addExamples(imported);
  const catalog = { apps: [sourceApp("api", "openapi", imported)] };
  const guard = createGuard({ allowHosts: [new URL(url).host] });
  let accepted = 0;
  for (const step of catalog.apps[0]!.steps) {
    const { input: schema } = schemasFor(catalog, step, {});
    const input = sampleFor(schema) as JsonObject;
    const request = await buildRequest(url, imported.state.routes[step.name.slice("api.".length)]!, input, async () =>
      Buffer.from("sample"),
    );
    request.headers.authorization = /scheme"?: "?basic/.test(document) ? "Basic YTpi" : "Bearer sample";
    const reply = await guard.request({ ...request, manualRedirect: true });
    const complaint = complaintIn(reply.status, reply.headers, (await reply.bytes()).toString());
    if (complaint === undefined) accepted++;
    else console.log(`  ${step.name}: ${validateValue(schema, input)[0]?.message ?? complaint.slice(0, 300)}`);
  }
  await guard.close();
  return accepted;
}

const scratch = mkdtempSync(join(tmpdir(), "heddle-openapi-"));
for (const name of readdirSync(folder).filter(
  (each) => /\.(json|ya?ml)(\.gz)?$/.test(each) && each !== "index.json" && each.includes(filter),
)) {
  const bytes = readFileSync(join(folder, name));
  const text = (name.endsWith(".gz") ? gunzipSync(bytes) : bytes).toString();
  const began = performance.now();
  const imported = importOpenApi(parseDocument(text));
  const { steps = [], skipped = [] } = imported;
  const figures = `${(text.length / 1e6).toFixed(1)} MB, ${steps.length} steps, ${skipped.length} skipped, ${Math.round(performance.now() - began)} ms`;
  console.log(`${name}: ${figures}`);
  for (const { name: operation, reason } of skipped) console.log(`  skipped ${operation}: ${reason}`);
  if (!prism) continue;
  const file = join(scratch, name.replace(/\.gz$/, ""));
  writeFileSync(file, text);
  const server = await startPrism(prism, file);
  console.log(
    `  Prism accepted ${await judgeCalls(server.url, imported, text).finally(server.stop)} of ${steps.length} sample calls`,
  );
}
rmSync(scratch, { recursive: true });
