import { ERROR_STATUS, type Operation, operations } from "@heddle/platform";
import manifest from "../../package.json" with { type: "json" };
import { type JsonSchema, toJsonSchema } from "./json-schema.ts";
import { inputSchemaOf, takesBody } from "./parameters.ts";

type Components = Record<string, unknown>;

const errorSchema = {
  type: "object",
  required: ["error"],
  properties: {
    error: {
      type: "object",
      required: ["code", "message"],
      properties: {
        code: { type: "string", enum: Object.keys(ERROR_STATUS) },
        message: { type: "string", description: "What went wrong, and what to do next." },
        details: { type: "object" },
      },
    },
  },
};

const refused = { description: "Refused.", content: asJson({ $ref: "#/components/schemas/Error" }) };

const workspaceExport = {
  operationId: "workspace.export",
  tags: ["workspace"],
  description: "Download the whole workspace as one JSON document, without credentials.",
  security: [{ apiKey: ["workspace:export"] }],
  parameters: [],
  responses: {
    200: { description: "A list of rows for each table.", content: asJson({ type: "object" }) },
    default: refused,
  },
};

export function openApiDocument(publicUrl: string): object {
  const schemas: Components = { Error: errorSchema };
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    (paths[`/api${operation.path}`] ??= {})[operation.method.toLowerCase()] = describe(operation, schemas);
  }
  paths["/api/workspace/export"] = { get: workspaceExport };
  return {
    openapi: "3.1.0",
    info: { title: "Heddle", version: manifest.version, description: "Check, rehearse, publish and run workflows." },
    servers: [{ url: publicUrl }],
    security: [{ apiKey: [] }],
    paths,
    components: { schemas, securitySchemes: { apiKey: { type: "http", scheme: "bearer" } } },
  };
}

function describe(operation: Operation, schemas: Components): object {
  const input = hoistDefinitions(inputSchemaOf(operation), `${operation.name}.input`, schemas);
  const output = hoistDefinitions(toJsonSchema(operation.output, "output"), `${operation.name}.output`, schemas);
  const inPath = (name: string): boolean => operation.path.includes(`{${name}}`);
  const inBody = (name: string): boolean => takesBody(operation) && !inPath(name);
  const properties = Object.entries(input.properties ?? {});
  const required = input.required ?? [];

  const body = {
    type: "object",
    properties: Object.fromEntries(properties.filter(([name]) => inBody(name))),
    required: required.filter(inBody),
    additionalProperties: false,
  };
  return {
    operationId: operation.name,
    tags: [operation.name.split(".")[0]],
    description: operation.description,
    security: [{ apiKey: [operation.scope] }],
    parameters: properties
      .filter(([name]) => !inBody(name))
      .map(([name, schema]) => ({
        name,
        in: inPath(name) ? "path" : "query",
        required: inPath(name) || required.includes(name),
        schema,
      })),
    ...(takesBody(operation) && { requestBody: { required: body.required.length > 0, content: asJson(body) } }),
    responses: {
      200: { description: "Done.", content: asJson(output) },
      default: refused,
    },
  };
}

function asJson(schema: object): object {
  return { "application/json": { schema } };
}

/** A `$ref` in OpenAPI starts from the document, so a schema's own definitions move to its components. */
function hoistDefinitions(schema: JsonSchema, prefix: string, schemas: Components): JsonSchema {
  const moved = JSON.stringify(schema).replaceAll('"$ref":"#/$defs/', `"$ref":"#/components/schemas/${prefix}.`);
  const { $defs = {}, ...rest } = JSON.parse(moved) as JsonSchema;
  for (const [name, definition] of Object.entries($defs)) schemas[`${prefix}.${name}`] = definition;
  return rest;
}
