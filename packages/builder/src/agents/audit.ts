import { z } from "zod";
import type { Build, Candidate } from "../build/build.ts";
import { type Environment, isBlank } from "../conversation/environment.ts";
import { type ConversationState, ownWords } from "../conversation/state.ts";
import { evidenceOf } from "../guards/evidence.ts";
import { requestFor } from "../prompts/render.ts";
import { describeMessages, describePerson, describeWorkflow } from "./describe.ts";
import { defineTool, runAgent } from "./run-agent.ts";

/** Compares the person's own words, not the restated task, with what the candidate does. */
export async function audit(
  environment: Environment,
  snapshot: ConversationState,
  build: Build,
  candidate: Candidate,
): Promise<string[]> {
  const catalog = await environment.tools.catalog();
  const said = evidenceOf(ownWords(snapshot));
  const since = snapshot.messages.slice(snapshot.messages.findLastIndex(({ id }) => id === snapshot.settledAt) + 1);
  // A question is kept because "yes" or "#sales" means nothing without it.
  const exchange = since.filter(({ role, kind }) => role === "user" || kind === "question");
  return runAgent<string[]>(environment, {
    role: "audit",
    request: requestFor("audit", {
      conversation: describeMessages(exchange),
      person: describePerson(snapshot.person),
      before: isBlank(build.base) ? "" : describeWorkflow(build.base, catalog),
      workflow: describeWorkflow(candidate.workflow, catalog),
      notes: candidate.notes.join("\n"),
    }),
    tools: [
      defineTool({
        name: "report",
        description: "Reports what the workflow drops or gets wrong.",
        input: z.object({
          misses: z.array(
            z.object({
              quote: z.string().describe("The person's exact words."),
              problem: z.string().max(500).describe("What the workflow does instead, in one sentence."),
            }),
          ),
        }),
        run({ misses }) {
          const misquoted = misses.find(({ quote }) => !said.hasText(quote));
          if (misquoted)
            return { error: `The person did not write "${misquoted.quote}". Quote them exactly, or leave it out.` };
          return { done: misses.map(({ quote, problem }) => `The request says “${quote}”. ${problem}`) };
        },
      }),
    ],
    onText: () => ({ error: "Call report, with an empty list if all is there." }),
  });
}
