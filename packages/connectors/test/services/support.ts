import { randomUUID } from "node:crypto";
import { startLocalDemo } from "@heddle/demo";
import { parseJson, stringifyJson } from "@heddle/language/values/json";
import { createGuard, findConnector, reconcileDefinition, runDefinition } from "../../src/index.ts";
import { stepContext } from "../core/support.ts";

const soon = () => AbortSignal.timeout(60_000);

/** A connector's client, which can reach the given loopback hosts and nothing else. */
export async function open(t, name, given, hosts, accessToken?) {
  const connector = findConnector(name);
  const config = connector.config.parse(given);
  const guard = createGuard({ allowHosts: hosts });
  t.after(() => guard.close());

  async function token() {
    if (accessToken) return { accessToken, extra: {} };
    const { tokenUrl, clientId, clientSecret } = connector.oauth(config);
    const body = new URLSearchParams({
      grant_type: "client_credentials",
      client_id: clientId,
      client_secret: clientSecret,
    });
    const { access_token, ...extra } = await (await guard.fetch(tokenUrl, { method: "POST", body })).json();
    return { accessToken: access_token, extra };
  }

  const fetch = guard.fetchUpTo(connector.maxReplyBytes ?? 10 * 2 ** 20);
  const client = await connector.client({ config, fetch, resolveHost: guard.resolveHost, token });
  const named = (list, wanted) => list.find((each) => each.name === wanted);
  const run = (step, input = {}, context = {}) =>
    runDefinition(
      named(connector.steps, step),
      client,
      input,
      stepContext({ idempotencyKey: randomUUID(), ...context }),
    );

  return {
    run,
    reconcile: (step, input, context) =>
      reconcileDefinition(named(connector.steps, step), client, input, stepContext(context)),
    test: () => connector.test(client, soon()),
    discover: () => connector.discover(client, soon()),
    search: (lookup, query) => named(connector.lookups, lookup).search(client, query, soon()),
    byId: (lookup, id) => named(connector.lookups, lookup).byId(client, id, soon()),
    receive: (headers, body) =>
      connector.receive(client, { url: "https://heddle.example/hooks/in/x", headers, body: Buffer.from(body) }),

    /** A workflow with this polling trigger, published now. `write` runs a step as one of its own runs would. */
    publish(trigger, input = {}) {
      const kept = new Map();
      const writes = [];
      const memory = {
        since: Date.now(),
        get: async (keys) => new Map(keys.filter((key) => kept.has(key)).map((key) => [key, parseJson(kept.get(key))])),
        set: (key, value) => kept.set(key, stringifyJson(value)),
        moreToRead() {},
        ownWrites: async () => writes,
      };
      return {
        poll: async () =>
          (await named(connector.triggers, trigger).poll(client, input, memory, soon())).map(({ data, doubt }) =>
            doubt ? { ...data, doubt } : data,
          ),
        async write(step, stepInput, beforeItIsRecorded = async () => {}) {
          const write = {
            step: `${name}.${step}`,
            input: stepInput,
            output: null,
            startedAt: Date.now(),
            endedAt: Date.now(),
          };
          writes.push(write);
          const output = await run(step, stepInput);
          await beforeItIsRecorded();
          return (write.output = output);
        },
      };
    },
  };
}

export async function openDemo(t, app) {
  const demo = await startLocalDemo();
  t.after(demo.close);
  const { config } = demo.connections.find((connection) => connection.app === app);
  return { company: demo.company, ...(await open(t, app, config, demo.hosts)) };
}
