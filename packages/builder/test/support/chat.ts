import assert from "node:assert/strict";
import { after } from "node:test";
import { emptyWorkflow, parseWorkflow, type Workflow } from "@heddle/language";
import {
  advance,
  type BuilderTools,
  createModel,
  type Environment,
  failJob,
  type Live,
  newConversation,
  receive,
  type Received,
  runJob,
  UNTITLED,
  viewOf,
} from "../../src/index.ts";
import { type RelayRequest, type Reply, startRelay } from "../../src/relay/index.ts";
import { catalog, channels } from "./catalog.ts";

type Script = Reply | Reply[] | ((request: RelayRequest) => Reply | Promise<Reply>);

/** A list is answered in turn, and its last reply stands from then on. */
export type Scripts = { converse?: Script; plan?: Script; examples?: Script; audit?: Script };

const ROLES = { ask: "converse", submit_plan: "plan", submit_examples: "examples", report: "audit" } as const;

export const call = (name: string, input: Record<string, unknown> = {}): Reply => ({
  calls: [{ name, arguments: input }],
});

export const planOf = (source: string, triggerServes = [1], objection: string | null = null): Reply =>
  call("submit_plan", { source, triggerServes, objection });

export function parsed(source: string): Workflow {
  const { workflow, diagnostics } = parseWorkflow(source);
  assert.deepEqual(diagnostics, []);
  return workflow!;
}

/** A conversation kept in memory. With scripts, its models answer through the relay and the real SDK. */
export async function startChat(
  scripts: Scripts | null,
  options: { draft?: Workflow; tools?: Partial<BuilderTools>; tokensPerBuild?: number } = {},
) {
  const requests: (RelayRequest & { role: keyof Scripts })[] = [];
  const relay = await startRelay((request) => {
    const role = ROLES[request.kind as keyof typeof ROLES];
    const turn = requests.filter((earlier) => earlier.role === role).length;
    requests.push({ ...request, role });
    const script =
      scripts?.[role] ?? (role === "audit" ? call("report", { misses: [] }) : assert.fail(`No script for ${role}`));
    return typeof script === "function"
      ? script(request)
      : Array.isArray(script)
        ? script[Math.min(turn, script.length - 1)]!
        : script;
  });
  after(relay.close);

  const person = { name: "Admin", email: "admin@example.com", timeZone: "Europe/Warsaw" };
  let state = newConversation({ person, workflowId: "wf", runId: null, mode: scripts ? "model" : "guided" });
  const shown: Live[] = [];
  const matching = (name: string) =>
    channels.filter((channel) => channel.name.includes(name.toLowerCase().replace(/^#|^the | team$| channel$/g, "")));
  const environment: Environment = {
    store: {
      read: async () => structuredClone(state),
      async update(change) {
        for (;;) {
          const before = state;
          const copy = JSON.parse(JSON.stringify(state));
          const result = await change(copy);
          if (state !== before) continue;
          state = copy;
          return result;
        }
      },
      show: async (live) => void shown.push(live),
    },
    tools: {
      catalog: async () => catalog,
      draft: async () => options.draft ?? emptyWorkflow(UNTITLED),
      findWorkflows: async () => [],
      resolve: async (_lookup, name) => ({
        kind: (["none", "one"] as const)[matching(name).length] ?? "many",
        options: matching(name),
      }),
      options: async () => channels,
      runs: async () => [],
      drift: async () => [],
      pastEvents: async () => [],
      templates: async () => [],
      template: async () => assert.fail("There are no templates"),
      runCode: undefined,
      ...options.tools,
    },
    models:
      scripts &&
      (() => createModel({ provider: "compatible", model: "scripted", apiKey: "", baseUrl: relay.url, fetch })),
    tokensPerBuild: options.tokensPerBuild ?? null,
  };
  const view = () => viewOf({ id: "conv", revision: 1, updatedAt: "" }, state, {});

  async function send(sent: Received) {
    assert.equal(await environment.store.update((current) => receive(current, sent)), undefined);
    for (let jobs = await advance(environment); jobs.length > 0; jobs = await advance(environment)) {
      await Promise.all(
        jobs.map((job) =>
          runJob(environment, job).catch((error: Error) =>
            environment.store.update((current) => failJob(current, job, error.message)),
          ),
        ),
      );
    }
    return view();
  }

  return {
    requests,
    shown,
    view,
    state: () => state,
    roles: () => requests.map(({ role }) => role),
    say: (text: string) => send({ text }),
    pick(label: RegExp) {
      const { question } = view();
      const choice = question?.choices.find((each) => label.test(each.label));
      assert.ok(choice, `No choice ${label} in ${JSON.stringify(question ?? view().messages.at(-1))}`);
      return send({ questionId: question!.id, choiceId: choice.id });
    },
  };
}
