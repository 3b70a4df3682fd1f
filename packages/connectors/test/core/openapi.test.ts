import assert from "node:assert/strict";
import { test } from "node:test";
import { schemasFor, validateValue } from "@heddle/language";
import * as fc from "fast-check";
import { appFromSource } from "../../src/index.ts";
import { buildRequest } from "../../src/openapi/build-request.ts";
import { importParameters } from "../../src/openapi/parameters.ts";
import { connect, serve } from "./support.ts";

const SHOP = `
openapi: 3.0.3
info: { title: Shop }
servers: [{ url: "/{version}", variables: { version: { default: v2 } } }]
components:
  securitySchemes: { key: { type: apiKey, in: query, name: key } }
  parameters: { id: { name: id, in: path, schema: { type: string } } }
  schemas:
    Part:
      required: [id, name]
      properties:
        id: { type: integer, readOnly: true }
        name: { type: string, enum: [1, two], nullable: true, x-ref: slack.channel }
        made: { type: string, default: 2027-01-04 }
        size: { type: number, minimum: 0, exclusiveMinimum: true }
        parts: { type: array, items: { $ref: "#/components/schemas/Part" } }
paths:
  /parts/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      parameters:
        - { name: id, in: query, schema: { type: array, items: { type: integer } }, explode: false }
        - { name: tag, in: query, schema: { type: array, items: { type: string } } }
        - { name: filter, in: query, style: deepObject, schema: { type: object } }
        - { name: X-Trace, in: header, schema: { type: string } }
        - { name: key, in: query, required: true, schema: { type: string } }
      responses: { 200: { content: { application/json: { schema: { $ref: "#/components/schemas/Part" } } } } }
    put:
      operationId: replace_part
      requestBody: { content: { application/xml: {}, application/json: { schema: { $ref: "#/components/schemas/Part" } } } }
      responses: { 204: { description: Done } }
  /photos:
    post:
      operationId: upload
      requestBody: { content: { multipart/form-data: { schema: { properties: { file: { type: string, format: binary }, note: { type: string } } } } } }
    delete: { operationId: split, parameters: [{ $ref: "other.yaml#/id" }] }
`;

function problems(app, name, side, value) {
  const schemas = schemasFor(
    { apps: [app] },
    app.steps.find((step) => step.name === name),
    {},
  );
  return validateValue(schemas[side], value).map(({ path }) => path);
}

test("turns operations into typed steps, and lists the rest with a reason", () => {
  const app = appFromSource("shop", SHOP.replaceAll("\n", "\r\n"));
  assert.deepEqual(
    app.steps.map(({ name, effect }) => `${name} ${effect}`),
    ["shop.getPartsById read", "shop.replacePart idempotent", "shop.upload write"],
  );
  assert.match(app.skipped[0].reason, /other\.yaml/);
  assert.deepEqual(Object.keys(app.steps[0].input.properties), ["id", "idQuery", "tag", "filter", "X-Trace"]);
  assert.deepEqual(
    problems(app, "shop.replacePart", "input", { id: "a", body: { name: null, parts: [{ name: "1" }] } }),
    [],
  );
  assert.deepEqual(
    problems(app, "shop.replacePart", "input", { body: { name: "1", parts: [{ name: "3", size: 0 }] } }),
    ["id", "body.parts.0.name", "body.parts.0.size"],
  );
  assert.deepEqual(problems(app, "shop.getPartsById", "output", { name: "two" }), ["id"]);
  assert.equal(app.definitions.Part.properties.made.default, "2027-01-04");
  assert.doesNotMatch(JSON.stringify(app), /x-ref/);
});

test("calls operations as the document describes them", async (t) => {
  let document = SHOP;
  const server = await serve(t, ({ path }) => ({ text: path === "/shop.yaml" ? document : '{"id":9007199254740993}' }));
  const shop = await connect(
    t,
    "openapi",
    { documentUrl: `${server.url}/shop.yaml`, auth: "query", keyName: "key", token: "k" },
    [server],
  );
  await shop.discover();
  const input = { id: "../a b?", idQuery: [1, 2], tag: ["x", "y&z"], filter: { size: 3 }, "X-Trace": "t" };
  assert.deepEqual(await shop.run("getPartsById", input), { id: 9007199254740993n });
  const [download, get] = server.requests;
  assert.equal(download.target, "/shop.yaml");
  assert.equal(get.target, "/v2/parts/..%2Fa%20b%3F?id=1%2C2&tag=x&tag=y%26z&filter%5Bsize%5D=3&key=k");
  assert.equal(get.headers["x-trace"], "t");
  await assert.rejects(shop.run("replacePart", { id: "..", body: {} }), { outcome: "refused" });

  shop.files.push({ bytes: Buffer.from("pixels") });
  await shop.run("upload", { body: { file: { url: "file:0", name: "a.png" }, note: "hi" } });
  const { body, headers } = server.requests.at(-1);
  const form = await new Response(body, { headers }).formData();
  assert.deepEqual([form.get("file").name, await form.get("file").text(), form.get("note")], ["a.png", "pixels", "hi"]);

  document = SHOP.replace("/{version}", "https://elsewhere.invalid");
  await assert.rejects(shop.discover(), { message: /now says that the API is at https:\/\/elsewhere/ });
});

test("reads Swagger 2.0's forms and lists", async (t) => {
  const server = await serve(t, () => ({ json: { ok: true } }));
  const parameters = [
    { name: "to", in: "formData", type: "array", items: { type: "string" }, required: true },
    { name: "mode", in: "query", type: "array", collectionFormat: "pipes", items: { type: "string" } },
  ];
  const swagger = {
    swagger: "2.0",
    host: server.host,
    basePath: "/api",
    schemes: ["http"],
    paths: { "/send": { post: { operationId: "send", parameters } } },
  };
  const api = await connect(t, "openapi", { document: JSON.stringify(swagger) }, [server]);
  await api.discover();
  await api.run("send", { mode: ["a", "b"], body: { to: ["x", "y"] } });
  assert.deepEqual([server.requests[0].target, server.requests[0].body], ["/api/send?mode=a%7Cb", "to=x%2Cy"]);
});

const STORE = `
openapi: 3.0.1
servers: [{ url: /api/v2 }]
paths:
  /orders:
    parameters: [{ name: key, in: query, required: true }, { name: token, in: query, required: true }]
    post:
      operationId: order
      requestBody:
        content:
          application/x-www-form-urlencoded:
            schema: { allOf: [{ properties: { id: { $ref: "#/components/schemas/Id" }, tags: {}, items: {}, meta: {} } }, { required: [id, tags] }] }
            encoding: { tags: { explode: false }, items: { style: deepObject, explode: true } }
components: { schemas: { Id: { type: integer, readOnly: true } } }
`;

test("follows a form's encoding, and supplies two keys that the document lists as parameters", async (t) => {
  const server = await serve(t, ({ path, query }) => {
    if (path === "/store.yaml") return query.has("key") ? { text: STORE } : { status: 401, json: {} };
    return { status: 422, json: { message: "Validation failed", errors: [{ field: "tags", code: "taken" }] } };
  });
  const keys = { auth: "query", keyName: "key", token: "one", secondKeyName: "token", secondKey: "two" };
  const config = { documentUrl: `${server.url}/store.yaml`, ...keys };
  await assert.rejects((await connect(t, "openapi", config, [server])).discover(), { message: /401/ });
  assert.equal(server.requests.length, 1, "no credential goes to a host that is not known to be the API's");

  const store = await connect(t, "openapi", { ...config, baseUrl: server.url }, [server]);
  const [{ input }] = (await store.discover()).steps;
  const body = { tags: ["a", "b"], items: [{ price: "p" }], meta: { n: 1 } };
  assert.deepEqual([Object.keys(input.properties), input.properties.body.allOf[1].required], [["body"], ["tags"]]);
  await assert.rejects(store.run("order", { body }), { message: /Validation failed.*"field":"tags"/ });
  const sent = server.requests.at(-1);
  assert.deepEqual(
    [sent.target, decodeURIComponent(sent.body)],
    ["/api/v2/orders?key=one&token=two", 'tags=a,b&items[0][price]=p&meta={"n":1}'],
  );
});

test("writes a path's parameters in their styles", async () => {
  const cases = [
    [{}, [3, "a/b"], "3,a%2Fb"],
    [{ explode: true }, { x: 1, y: 2 }, "x=1,y=2"],
    [{ style: "label" }, 5, ".5"],
    [{ style: "label", explode: true }, [3, 4], ".3.4"],
    [{ style: "matrix" }, { x: 1, y: 2 }, ";id=x,1,y,2"],
    [{ style: "matrix", explode: true }, [3, ";"], ";id=3;id=%3B"],
    [{ style: "matrix", explode: true }, { x: 1, y: 2 }, ";x=1;y=2"],
  ];
  const pathFor = async (spelling, id) => {
    const api = { document: { openapi: "3.1.0" }, inputs: { convert: () => ({}) } };
    const [{ route }] = importParameters(api, "/users/{id}", [{ name: "id", in: "path", ...spelling }], false);
    const request = await buildRequest("https://example.com", { path: "/users/{id}", parameters: [route] }, { id });
    return request.url.pathname;
  };
  for (const [spelling, id, expected] of cases) assert.equal(await pathFor(spelling, id), `/users/${expected}`);
  for (const id of [[], {}, [".."]]) await assert.rejects(pathFor({}, id), { message: /cannot be used/ });
  await assert.rejects(pathFor({ style: "label" }, "."), { message: /cannot be used/ });
});

test("says what is wrong with a file that is not a document", () => {
  const cases = {
    "": /empty/,
    "<!doctype html>": /web page/,
    "a: [": /neither JSON nor YAML/,
    '{"a":1}': /no openapi, swagger or tools/,
    "\0a": /UTF-8/,
  };
  for (const [text, message] of Object.entries(cases)) assert.throws(() => appFromSource("api", text), { message });
  assert.throws(() => appFromSource("my-api", SHOP), { message: /cannot name steps/ });
  const levels = Array.from({ length: 30 }, (_, n) => `x${n + 1}: &a${n + 1} { allOf: [*a${n}, *a${n}] }`).join("\n");
  const bomb = `openapi: 3.1.0\nx0: &a0 {}\n${levels}\npaths: { /: { get: { responses: { 200: { schema: *a30 } } } } }`;
  assert.throws(() => appFromSource("api", bomb), { message: /limit of 500,000 schemas/ });
});

test("no value in any place of a document makes the importer throw", async () => {
  const { load } = await import("js-yaml");
  const places = (value, path = []) =>
    typeof value === "object" && value
      ? Object.entries(value).flatMap(([key, part]) => [[...path, key], ...places(part, [...path, key])])
      : [];
  const original = load(SHOP);
  const junk = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(null, [null], { $ref: "#" }, { $ref: "#/paths" }, { toString: 1 }),
  );
  await fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(...places(original)), junk), { minLength: 1, maxLength: 3 }),
      (changes) => {
        const document = structuredClone(original);
        for (const [path, value] of changes) {
          const parent = path.slice(0, -1).reduce((at, key) => at?.[key], document);
          if (typeof parent === "object" && parent) parent[path.at(-1)] = structuredClone(value);
        }
        const app = appFromSource("api", JSON.stringify(document));
        for (const step of app.steps) problems(app, step.name, "input", { id: "a", body: { name: "1" } });
      },
    ),
    { seed: 7, numRuns: 1000 },
  );
});
