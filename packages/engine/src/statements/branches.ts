import type { IfNode, Json, TryNode } from "@heddle/language";
import { evaluate } from "@heddle/language/evaluate/index";
import type { Failure } from "../journal/journal.ts";
import { type Completion, DONE } from "../run/completion.ts";
import type { Place } from "../run/place.ts";
import type { RunStatements } from "./block.ts";
import { BlockVariables } from "./variables.ts";

export function runIf(node: IfNode, place: Place, run: RunStatements): Completion | Promise<Completion> {
  const { resumes } = place.attempt.options;
  const recorded = place.recorded<{ branch?: number; resumes?: number }>(node)?.data;
  // After a resume the conditions may have been mended, so they are asked again.
  let branch = recorded?.resumes === resumes ? recorded.branch : undefined;
  if (branch === undefined) {
    const surroundings = place.surroundings(node);
    branch = node.branches.findIndex(({ condition }) => evaluate(condition, place.names, surroundings));
    place.record(node, "succeeded", { branch, resumes });
  }
  const body = node.branches[branch]?.body ?? node.otherwise;
  return body.length === 0 ? DONE : run(body, place.inner());
}

export async function runTry(node: TryNode, place: Place, run: RunStatements): Promise<Completion> {
  const recorded = place.recorded<{ failure: Failure; variables: Json }>(node)?.data;
  const variables = new BlockVariables(node, place);
  let failure = recorded?.failure;
  if (failure) variables.restore(recorded?.variables);
  else {
    const completion = await run(node.body, place.inner());
    if (completion.kind !== "failed") return completion;
    failure = completion.failure;
    // A failure that was caught stays caught: not even a resume walks the body again.
    place.record(node, "succeeded", { failure, variables: variables.pack() });
  }
  const handler = place.inner();
  if (node.error) handler.names.declare(node.error, { message: failure.message, step: failure.step ?? "" });
  return run(node.handler, handler);
}
