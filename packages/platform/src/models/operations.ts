import { ModelError, PROVIDERS } from "@heddle/builder/models/model";
import { DEFAULT_MODELS, type Role, ROLES } from "@heddle/builder/models/roles";
import { z } from "zod";
import { defineOperation, type OperationContext } from "../operations/define.ts";
import { OperationError } from "../operations/error.ts";
import { seal } from "../secrets/index.ts";
import { meteredModel } from "./model-for.ts";
import { completeRoles, loadModelSettings } from "./settings.ts";
import { tokensThisMonth } from "./usage.ts";

const TEST_TIMEOUT_MS = 60_000;

const modelName = z
  .string()
  .trim()
  .max(200)
  .regex(/^\P{Cc}*$/u);
const roles = z.record(z.enum(ROLES), z.string());
const cap = z.int().min(1).max(2_000_000_000).nullable();
const caps = z.object({ tokensPerBuild: cap, tokensPerMonth: cap });

const view = z.object({
  source: z.enum(["workspace", "operator", "none"]),
  provider: z.enum(PROVIDERS).nullable(),
  baseUrl: z.string().nullable(),
  roles: roles.nullable(),
  defaults: z.object({ openai: roles, anthropic: roles }),
  caps,
  usedThisMonth: z.number(),
});

type Columns = Partial<Record<"provider" | "baseUrl" | "apiKey" | "roles", string | null> & z.infer<typeof caps>>;

async function describeModels({ platform, principal, tenantId }: OperationContext): Promise<z.infer<typeof view>> {
  const [{ choice, caps: limits }, usedThisMonth] = await Promise.all([
    loadModelSettings(platform, tenantId),
    tokensThisMonth(platform, tenantId),
  ]);
  return {
    source: choice?.source ?? "none",
    provider: choice?.provider ?? null,
    // An address can be a credential in itself, so only those who may set it see it.
    baseUrl:
      choice?.source === "workspace" && principal.scopes.includes("workspace:write") ? (choice.baseUrl ?? null) : null,
    roles: choice?.roles ?? null,
    defaults: DEFAULT_MODELS,
    caps: limits,
    usedThisMonth,
  };
}

async function save(context: OperationContext, columns: Columns): Promise<z.infer<typeof view>> {
  const { platform, tenantId } = context;
  await platform.db.tenant(tenantId, (tx) =>
    tx.modelSetting.upsert({ where: { tenantId }, create: { tenantId, ...columns }, update: columns }),
  );
  return describeModels(context);
}

const get = defineOperation({
  name: "models.get",
  description: "Show which models the workspace uses, its caps, and the tokens used this month.",
  scope: "workspace:read",
  method: "GET",
  path: "/models",
  input: z.object({}),
  output: view,
  handler: describeModels,
});

const set = defineOperation({
  name: "models.set",
  description: "Use the workspace's own provider and key. A role with no model takes the provider's default.",
  scope: "workspace:write",
  method: "PUT",
  path: "/models",
  input: z.object({
    provider: z.enum(PROVIDERS),
    apiKey: z
      .string()
      .trim()
      .max(1000)
      .regex(/^[!-~]*$/, "expected a key with no spaces")
      .optional()
      .describe("Leave it out to keep the stored key."),
    baseUrl: z
      .url({ protocol: /^https?$/ })
      .max(1000)
      .optional(),
    roles: z.partialRecord(z.enum(ROLES), modelName).optional(),
  }),
  output: view,
  audit: ({ provider }) => ({ provider }),
  async handler(context, { provider, apiKey, baseUrl, roles: named = {} }) {
    const { platform, tenantId } = context;
    const complete = completeRoles(provider, named);
    if (provider === "compatible" && !baseUrl)
      throw new OperationError("invalid_input", "Give the server's address, which usually ends in /v1.");
    if (!complete) throw new OperationError("invalid_input", "Name a model for at least one role.");
    const { choice } = await loadModelSettings(platform, tenantId);
    // A stored key goes only where it was meant to go.
    const keepsKey = choice?.source === "workspace" && choice.provider === provider && choice.baseUrl === baseUrl;
    if (!apiKey && !keepsKey && provider !== "compatible")
      throw new OperationError("invalid_input", "Give the provider's API key.");
    const sealed = apiKey ? seal(platform, tenantId, apiKey) : keepsKey ? undefined : null;
    return save(context, { provider, baseUrl: baseUrl ?? null, apiKey: sealed, roles: JSON.stringify(complete) });
  },
});

const clear = defineOperation({
  name: "models.clear",
  description: "Forget the workspace's own provider and key.",
  scope: "workspace:write",
  method: "DELETE",
  path: "/models",
  input: z.object({}),
  output: view,
  handler: (context) => save(context, { provider: null, baseUrl: null, apiKey: null, roles: null }),
});

const setCaps = defineOperation({
  name: "models.setCaps",
  description: "Cap the tokens that one build, and one month, may use. Null is no cap.",
  scope: "workspace:write",
  method: "PUT",
  path: "/models/caps",
  input: caps,
  output: view,
  audit: (input) => input,
  handler: save,
});

const ready = {
  name: "ready",
  description: "Says that you are ready.",
  strict: true,
  parameters: { type: "object" as const, properties: {}, required: [], additionalProperties: false },
};

const test = defineOperation({
  name: "models.test",
  description: "Send a real request to each model in use, to see that it answers and can call a tool.",
  scope: "workspace:write",
  method: "POST",
  path: "/models/test",
  input: z.object({}),
  output: z.object({
    results: z.array(
      z.object({ model: z.string(), roles: z.array(z.enum(ROLES)), ok: z.boolean(), message: z.string(), ms: z.int() }),
    ),
  }),
  async handler({ platform, tenantId }) {
    const { choice, caps: limits } = await loadModelSettings(platform, tenantId);
    if (!choice)
      throw new OperationError("unprocessable", "No model is configured. Save a provider and its key first.");
    async function tryModel(role: Role): Promise<{ ok: boolean; message: string }> {
      try {
        const { turn } = await meteredModel(platform, tenantId, choice!, limits, role).complete({
          instructions: "This is a connection test.",
          turns: [{ role: "user", text: "Call the tool named ready." }],
          tools: [ready],
          maxTokens: 2000,
          signal: AbortSignal.timeout(TEST_TIMEOUT_MS),
        });
        const ok = turn.calls.some(({ name }) => name === ready.name);
        return {
          ok,
          message: ok
            ? "It answered, and can call tools."
            : "It answered, but did not call the tool. Choose a model that can.",
        };
      } catch (error) {
        return {
          ok: false,
          message: error instanceof ModelError ? error.message : "It did not answer within a minute.",
        };
      }
    }
    const byModel = Map.groupBy(ROLES, (role) => choice.roles[role]);
    const results = await Promise.all(
      [...byModel].map(async ([model, used]) => {
        const started = Date.now();
        return { model, roles: used, ...(await tryModel(used[0]!)), ms: Date.now() - started };
      }),
    );
    return { results };
  },
});

export const modelOperations = [get, set, clear, setCaps, test];
