import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { createModel, type Model } from "@heddle/builder";
import { folderResponder, recording, replaying, type Responder, startRelay } from "@heddle/builder/relay/index";
import { createWorkspaceWithKey, type Platform } from "@heddle/platform";
import { modelFor } from "@heddle/platform/models/model-for";
import type { EvalWorkspace } from "./workspace.ts";

/** Points a workspace's builder at its model, and gives the models that play the person and the grader. */
export type Casting = (platform: Platform, workspace: EvalWorkspace) => Promise<{ person: Model; grader: Model }>;

export type ModelSource = {
  /** Where the replies came from, for the report. */
  description: string;
  allowHosts: string[];
  /** `trial` names one trial of one case, and its recording. */
  cast(trial: string): Casting;
  /** The planner's model, outside any workspace. */
  model(platform: Platform, trial: string): Promise<Model>;
  close(): Promise<void>;
};

export type ModelOptions = { relay?: string; lanes?: number; record?: string; replay?: string };

async function configuredModel(platform: Platform, tenantId: string, role: "converse" | "plan"): Promise<Model> {
  const model = await modelFor(platform, tenantId, role);
  if (!model) throw new Error("The environment's model settings name no model.");
  return model;
}

const configured: ModelSource = {
  description: "the configured models",
  allowHosts: [],
  cast:
    () =>
    async (platform, { tenantId }) => {
      const model = await configuredModel(platform, tenantId, "converse");
      return { person: model, grader: model };
    },
  model: async (platform) =>
    configuredModel(platform, (await createWorkspaceWithKey(platform, "Models")).tenantId, "plan"),
  close: async () => {},
};

/** The person and the grader know the fact sheet, so their requests go to a folder that the builder's model never reads. */
function liveResponders(folders: string[]): (isPrivate: boolean) => Responder {
  const [secret, ...builders] = folders.map((folder) => folderResponder(folder));
  let dealt = 0;
  return (isPrivate) => (isPrivate ? secret : builders[dealt++ % builders.length]) as Responder;
}

/** One relay serves every trial: the model's name in a request says whose it is. */
async function relayed({ relay: folder, lanes = 1, record, replay }: ModelOptions): Promise<ModelSource> {
  const folders = folder
    ? ["person", ...Array.from({ length: lanes }, (_, lane) => `builder-${lane + 1}`)].map((name) =>
        path.join(folder, name),
      )
    : [];
  const live = folder ? liveResponders(folders) : undefined;
  if (record) mkdirSync(record, { recursive: true });
  const responders = new Map<string, Responder>();
  function responderFor(name: string): Responder {
    const file = `${name}.json`;
    const replayed = replay && existsSync(path.join(replay, file)) ? replaying(path.join(replay, file)) : undefined;
    const respond = replayed ?? live?.(name.endsWith(".person"));
    if (!respond) throw new Error(`${replay} has no recording ${file}.`);
    return record ? recording(respond, path.join(record, file)) : respond;
  }
  const relay = await startRelay((request) => {
    const { model } = request.body;
    if (!responders.has(model)) responders.set(model, responderFor(model));
    return (responders.get(model) as Responder)(request);
  });
  const modelNamed = (model: string): Model =>
    createModel({ provider: "compatible", baseUrl: relay.url, model, apiKey: "", fetch });
  return {
    description: replay
      ? "recordings: this tests the plumbing, and is not a quality score"
      : "a model through the relay",
    allowHosts: [new URL(relay.url).host],
    cast:
      (trial) =>
      async (_platform, { call }) => {
        await call("models.set", { provider: "compatible", baseUrl: relay.url, roles: { plan: trial } });
        return { person: modelNamed(`${trial}.person`), grader: modelNamed(`${trial}.person`) };
      },
    model: async (_platform, trial) => modelNamed(trial),
    async close() {
      for (const each of folders) writeFileSync(path.join(each, "DONE"), "");
      await relay.close();
    },
  };
}

export async function openModels(options: ModelOptions): Promise<ModelSource> {
  return options.relay || options.replay ? relayed(options) : configured;
}
