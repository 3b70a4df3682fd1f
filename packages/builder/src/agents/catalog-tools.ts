import type { Catalog } from "@heddle/language";
import { z } from "zod";
import { findEntries } from "../discover/relevant.ts";
import { findEntry, renderEntries, renderEntry } from "../discover/render-catalog.ts";
import { focusOn } from "../discover/render-schema.ts";
import { type AgentTool, defineTool } from "./run-agent.ts";

export type Refusal = { capability: string; explanation: string };

const SEARCH_RESULT_LENGTH = 5000;

export function catalogTools<Outcome>(catalog: Catalog): AgentTool<Outcome>[] {
  return [
    defineTool({
      name: "search_catalog",
      description: "Finds steps and triggers.",
      input: z.object({ query: z.string() }),
      run({ query }) {
        const entries = findEntries(catalog, query, { limit: 8 });
        return { text: renderEntries(catalog, entries, focusOn(query), SEARCH_RESULT_LENGTH) || "Nothing matches." };
      },
    }),
    defineTool({
      name: "describe",
      description: "Shows one step or trigger with more of its fields.",
      input: z.object({
        name: z.string(),
        variant: z.string().nullable().describe("The value that its fields depend on, such as an object's name."),
        fields: z.string().describe("Words for the fields that you are looking for."),
      }),
      run({ name, variant, fields }) {
        const entry = findEntry(catalog, name);
        if (!entry) return { error: `There is no step or trigger called "${name}". Use search_catalog.` };
        const cases = Object.keys(entry.variants?.cases ?? {});
        if (variant !== null && cases.length > 0 && !cases.includes(variant)) {
          return { error: `The variant must be one of: ${cases.join(", ")}.` };
        }
        return {
          text: renderEntry(catalog, entry, focusOn(fields, 40), cases.length > 0 ? (variant ?? undefined) : undefined),
        };
      },
    }),
  ];
}

export function refuseTool<Outcome>(outcome: (refusal: Refusal) => Outcome): AgentTool<Outcome> {
  return defineTool({
    name: "refuse",
    description: "Says that the task cannot be built.",
    input: z.object({
      capability: z.string().min(1).max(200).describe("What is missing, in a few words."),
      explanation: z
        .string()
        .max(1000)
        .describe("One or two sentences for the person, with the nearest thing that is possible."),
    }),
    run: (refusal) => ({ done: outcome(refusal) }),
  });
}

export function describeRefusal({ capability, explanation }: Refusal): string {
  return `${explanation}\nWhat is missing: ${capability}. Admins can see that it was asked for. Nothing was changed.`;
}
