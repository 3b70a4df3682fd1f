import { isJsonObject } from "@heddle/language/values/json";
import {
  findOperation,
  type Operation,
  OperationError,
  operations,
  type Platform,
  runOperation,
} from "@heddle/platform";
import { Hono } from "hono";
import { authenticate, throttleStranger } from "../auth/authenticate.ts";
import { readJson } from "../http/body.ts";
import type { HttpContext, HttpEnv } from "../http/context.ts";
import { jsonTextReply } from "../http/reply.ts";
import { sendExport } from "./export.ts";
import { openApiDocument } from "./openapi.ts";
import { readParameters, takesBody } from "./parameters.ts";

/** Every operation twice: at its REST address, and at `/rpc/<name>` with the whole input as the body. */
export function restRoutes(platform: Platform): Hono<HttpEnv> {
  const routes = new Hono<HttpEnv>();

  let description: string | undefined;
  routes.get("/openapi.json", (c) => {
    throttleStranger(platform, c);
    description ??= JSON.stringify(openApiDocument(platform.settings.publicUrl));
    return c.body(description, 200, { "content-type": "application/json", "access-control-allow-origin": "*" });
  });

  routes.get("/workspace/export", (c) => sendExport(platform, c));

  routes.post("/rpc/:name", async (c) => {
    const principal = await authenticate(platform, c);
    const operation = findOperation(c.req.param("name"));
    if (!operation) throw new OperationError("not_found", "There is no such operation. See /api/openapi.json.");
    return jsonTextReply(await runOperation(platform, principal, operation, await readJson(c, operation.maxBodyBytes)));
  });

  // A fixed segment must be tried before a parameter: `/runs/summary` before `/runs/{id}`.
  const parameterCount = (operation: Operation): number => operation.path.split("{").length;
  for (const operation of operations.toSorted((a, b) => parameterCount(a) - parameterCount(b))) {
    routes.on(operation.method, operation.path.replaceAll(/\{(\w+)\}/g, ":$1"), async (c) => {
      const principal = await authenticate(platform, c);
      return jsonTextReply(await runOperation(platform, principal, operation, await readInput(c, operation)));
    });
  }
  return routes;
}

async function readInput(c: HttpContext, operation: Operation): Promise<unknown> {
  const inPath = Object.fromEntries(Object.entries(c.req.param()).map(([name, text]) => [name, [String(text)]]));
  const { workspace: _chosen, ...inQuery } = c.req.queries();
  if (!takesBody(operation)) return readParameters(operation, { ...inQuery, ...inPath });

  const body = (await readJson(c, operation.maxBodyBytes)) ?? {};
  if (!isJsonObject(body)) throw new OperationError("invalid_input", "Send a JSON object as the body.");
  return { ...readParameters(operation, inQuery), ...body, ...readParameters(operation, inPath) };
}
