import type { JsonSchema, StepEntry } from "@heddle/language";
import { effectOfMethod } from "../core/http/request.ts";
import type { Discovery } from "../kit/contracts.ts";
import { StepError } from "../kit/step-error.ts";
import { nameClaimer, prose, stepNames, titleOf } from "../sources/names.ts";
import { schemaImporter } from "../sources/schema-importer.ts";
import { isLoose, type Loose, word } from "../sources/schema-keywords.ts";
import { importBody, importReply } from "./bodies.ts";
import { type Api, dereference, documentServer, looseEntries, serverOf, Unsupported } from "./document.ts";
import { declaredParameters, importParameters } from "./parameters.ts";
import type { OpenApiState, Route } from "./route.ts";

export const MAX_OPERATIONS = 5000;
const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace"]);

type Found = { name: string; tieBreak: string; method: string; path: string; pathItem: Loose; operation: unknown };
type Skipped = { name: string; reason: string }[];

function findOperations(document: Loose, skipped: Skipped): Found[] {
  return looseEntries(document.paths).flatMap(([path, value]) => {
    if (path.startsWith("x-") || !isLoose(value)) return [];
    const pathItem = dereference(document, value);
    if (!pathItem) skipped.push({ name: path, reason: `It refers to ${value.$ref}, which is not in the document.` });
    return looseEntries(pathItem).flatMap(([key, operation]) => {
      if (!METHODS.has(key.toLowerCase())) return [];
      const id = isLoose(operation) ? word(operation.operationId).trim() : "";
      const name = id || `${key.toLowerCase()} ${path.replaceAll("{", " by ")}`;
      return { name, tieBreak: `${path} ${key}`, method: key.toUpperCase(), path, pathItem: pathItem!, operation };
    });
  });
}

function importOperation(api: Api, name: string, { method, path, pathItem, operation }: Found): [StepEntry, Route] {
  if (!isLoose(operation)) throw new Unsupported("The document does not describe it.");
  const declared = declaredParameters(api, pathItem, operation);
  const body = method === "HEAD" ? undefined : importBody(api, operation, declared);
  const parameters = importParameters(api, path, declared, body !== undefined);
  const reply = importReply(api, operation);
  const inputs = [
    ...parameters.map(({ route, schema, required }) => ({ name: route.input, schema, required })),
    ...(body ? [{ name: "body", schema: body.schema, required: body.required }] : []),
  ];
  const input: JsonSchema = {
    type: "object",
    properties: Object.fromEntries(inputs.map((each) => [each.name, each.schema])),
    required: inputs.filter((each) => each.required).map((each) => each.name),
  };
  const summary = prose(operation.summary, 100);
  const description = `${operation.deprecated === true ? "Deprecated. " : ""}${prose(operation.description) ?? summary ?? `${method} ${path}`}`;
  const step = {
    name,
    title: summary ?? titleOf(name),
    description,
    effect: effectOfMethod(method),
    input,
    output: reply.schema,
  };
  const route: Route = {
    method,
    // Some documents add a fragment only to describe one path twice.
    path: path.replace(/#.*/, "").replace(/^\/?/, "/"),
    server: serverOf(operation) ?? serverOf(pathItem),
    accept: reply.accept,
    parameters: parameters.map((each) => each.route),
    body: body?.route,
  };
  return [step, route];
}

/** Swagger 2.0, OpenAPI 3.0 and OpenAPI 3.1. An operation that cannot become a step is listed with the reason. */
export function importOpenApi(document: unknown): Discovery & { state: OpenApiState } {
  if (!isLoose(document) || (document.openapi ?? document.swagger ?? document.paths) === undefined) {
    throw new StepError(
      "refused",
      "This is neither an OpenAPI document nor a list of MCP tools: it has no openapi, swagger or tools field.",
    );
  }
  const claim = nameClaimer();
  const inputs = schemaImporter(document, "input", (name) => claim(`${name}Input`));
  const api: Api = { document, inputs, outputs: schemaImporter(document, "output", claim) };
  const skipped: Skipped = looseEntries(document.webhooks).map(([name]) => ({
    name,
    reason: "It is a webhook that the service sends. Use the webhook trigger.",
  }));
  const found = findOperations(document, skipped);
  if (found.length > MAX_OPERATIONS) {
    throw new StepError(
      "refused",
      `The document has ${found.length} operations, and the limit is ${MAX_OPERATIONS}. Split it.`,
    );
  }
  const steps: StepEntry[] = [];
  const routes: Record<string, Route> = {};
  stepNames(found).forEach((name, index) => {
    try {
      const [step, route] = importOperation(api, name, found[index]!);
      steps.push(step);
      routes[name] = route;
    } catch (error) {
      if (!(error instanceof Unsupported)) throw error;
      skipped.push({ name, reason: error.message });
    }
  });
  return {
    description: prose((document.info as Loose | undefined)?.title, 200),
    steps,
    skipped,
    definitions: { ...api.outputs.definitions(), ...api.inputs.definitions() },
    state: { server: documentServer(document), routes },
  };
}
