import assert from "node:assert/strict";
import { type Catalog, type Effect, type JsonSchema, parseWorkflow, type Workflow } from "@heddle/language";

const step = (name: string, effect: Effect, input: JsonSchema = {}, output: JsonSchema = {}) => {
  return { name, title: name, description: name, effect, input, output };
};
const object = (properties: Record<string, JsonSchema>): JsonSchema => ({
  type: "object",
  properties,
  required: Object.keys(properties),
});

const STEPS = [
  step("shop.look", "read"),
  step("shop.put", "idempotent"),
  // The shop can say whether an order went through, but not a payment.
  step("shop.order", "write"),
  step("shop.pay", "write"),
  step("shop.script", "read"),
  step("shop.signUp", "write", {}, object({ password: { type: "string", "x-secret": true } })),
  step("shop.write", "read", {}, object({ text: { type: "string", contentMediaType: "text/markdown" } })),
  step("shop.post", "write", object({ text: { type: "string", "x-sink": "mrkdwn" } })),
  step("wait.for", "read"),
  step("approval.request", "write"),
];
const manual = { ...step("manual", "read"), delivery: "manual" as const };

export const catalog: Catalog = {
  apps: ["core", "shop", "wait", "approval"].map((name) => ({
    name,
    title: name,
    description: name,
    connector: name,
    needsConnection: false,
    steps: STEPS.filter((entry) => entry.name.startsWith(`${name}.`)),
    triggers: name === "core" ? [manual] : [],
    lookups: [],
  })),
};

export function workflowOf(body: string, previous?: Workflow) {
  const source = `export default workflow({ name: "Test", trigger: triggers.manual({}), async run(trigger) {\n${body}\n} });`;
  const { workflow, diagnostics } = parseWorkflow(source, { previous });
  assert.ok(workflow, `${diagnostics[0]?.message}\n${body}`);
  return workflow;
}
