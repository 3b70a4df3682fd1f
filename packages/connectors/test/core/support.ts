import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { builtinCatalog, createGuard, findConnector, runDefinition } from "../../src/index.ts";

/** A loopback server that records what it is sent, and is closed when the test ends. */
export async function serve(t, handle) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const bytes = await buffer(request);
    const url = new URL(request.url, "http://test");
    const seen = {
      method: request.method,
      target: request.url,
      path: url.pathname,
      query: url.searchParams,
      headers: request.headers,
      body: bytes.toString(),
    };
    requests.push(seen);
    const reply = await handle(seen, response, request);
    if (reply === undefined) return;
    const { status = 200, headers = {}, json, text = JSON.stringify(json) } = reply;
    response.writeHead(status, { "content-type": "application/json", ...headers }).end(text);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  t.after(close);
  const host = `127.0.0.1:${server.address().port}`;
  return { host, url: `http://${host}`, requests, close };
}

export function stepContext(overrides = {}) {
  return {
    signal: AbortSignal.timeout(60_000),
    idempotencyKey: "run:step",
    startedAt: Date.now(),
    progress: undefined,
    catalog: builtinCatalog(),
    call: async (step) => Promise.reject(new Error(`Unexpected call to ${step}`)),
    remember: (_key, compute) => compute(),
    ...overrides,
  };
}

/** A connector's client, which can reach the given servers and nothing else. */
export async function connect(t, name, config, servers = [], { host = {}, ...overrides } = {}) {
  const connector = findConnector(name);
  const guard = createGuard({ allowHosts: servers.map((server) => server.host), resolve: async () => ["127.0.0.1"] });
  const files = [];
  const context = {
    config: config ? connector.config.parse(config) : connector.unconnected,
    fetch: guard.fetchUpTo(connector.maxReplyBytes ?? 10 * 2 ** 20),
    request: guard.request,
    changed() {},
    host: {
      tenantId: "tenant",
      localCommands: {},
      files: {
        save: async (file) => ({ url: `file:${files.push(file) - 1}` }),
        read: async (url) => files[url.slice(5)]?.bytes,
      },
      ...host,
    },
    ...overrides,
  };
  const client = await connector.client(context);
  t.after(async () => {
    await connector.close?.(client);
    await guard.close();
  });
  let discovery;
  return {
    files,
    test: () => connector.test(client, AbortSignal.timeout(60_000)),
    async discover() {
      discovery = await connector.discover(client, AbortSignal.timeout(60_000));
      context.discovered = discovery.state;
      return discovery;
    },
    run(step, input = {}, stepOverrides = {}) {
      const definition = connector.steps.find((each) => each.name === step);
      if (definition) return runDefinition(definition, client, input, stepContext(stepOverrides));
      return connector.runDiscovered(
        client,
        discovery.steps.find((each) => each.name === step),
        input,
        stepContext(stepOverrides),
      );
    },
  };
}
