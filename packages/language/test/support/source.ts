import { checkSource, type Diagnostic, type JsonSchema } from "../../src/index.ts";
import { catalog, list, number, object, STAGES, text } from "./catalog.ts";

const EVENT: JsonSchema = object({
  name: text,
  count: number,
  stage: { enum: STAGES },
  "note?": text,
  "owner?": object({ email: { type: ["string", "null"] } }),
  tags: list(text),
  items: list(object({ sku: text, price: number, "coupon?": text })),
  either: { anyOf: [text, list(text)] },
  extra: {},
});

/** The line of a file from `sourceOf` on which the statements begin. */
export const FIRST_LINE = 6;

export function sourceOf(statements: string, trigger = `triggers.manual({ input: ${JSON.stringify(EVENT)} })`): string {
  return `import { workflow, triggers, named, raw, literal, each, parallel, now, dates, numbers, ai, chat, code, crm, email, http } from "./heddle.sdk";
export default workflow({
  name: "Example",
  trigger: ${trigger},
  async run(trigger) {
${statements}
  },
});
`;
}

export function diagnose(statements: string, trigger?: string): Diagnostic[] {
  return checkSource(sourceOf(statements, trigger), catalog).diagnostics;
}
