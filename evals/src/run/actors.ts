import { readFileSync } from "node:fs";
import type { Model } from "@heddle/builder";
import type { JsonSchema } from "@heddle/language";
import { z } from "zod";
import type { CaseSpec } from "../cases/case.ts";
import type { Outcome } from "./outcome.ts";

type Messages = Outcome["messages"];

const prompt = (name: string): string => readFileSync(new URL(`../prompts/${name}.md`, import.meta.url), "utf8");

function briefing({ facts = [] }: CaseSpec, messages: Messages): string {
  const transcript = messages.map(({ role, text }) => `${role === "user" ? "Person" : "Assistant"}: ${text}`);
  return `<notes>\n${facts.join("\n") || "None."}\n</notes>\n\n<conversation>\n${transcript.join("\n")}\n</conversation>`;
}

/** The person's answer to the builder's question. This model sees the fact sheet, and the builder never does. */
export async function answerAsPerson(
  model: Model,
  spec: CaseSpec,
  messages: Messages,
  choices: string[],
): Promise<string> {
  const offered = choices.length > 0 ? `\n\nThe choices offered:\n${choices.join("\n")}` : "";
  const { turn } = await model.complete({
    instructions: prompt("user"),
    turns: [{ role: "user", text: briefing(spec, messages) + offered }],
  });
  return turn.text.trim();
}

const verdict = z.strictObject({ reason: z.string().describe("One sentence."), sound: z.boolean() });

export async function gradeDecisions(model: Model, spec: CaseSpec, messages: Messages): Promise<Outcome["grade"]> {
  const { $schema: _dialect, ...parameters } = z.toJSONSchema(verdict);
  const { turn } = await model.complete({
    instructions: prompt("grader"),
    turns: [{ role: "user", text: briefing(spec, messages) }],
    tools: [{ name: "grade", description: "Gives the verdict.", parameters: parameters as JsonSchema, strict: true }],
  });
  return verdict.safeParse(JSON.parse(turn.calls[0]?.arguments ?? "null")).data ?? null;
}
