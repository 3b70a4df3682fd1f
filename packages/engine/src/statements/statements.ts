import type { Node } from "@heddle/language";
import { EvaluationError } from "@heddle/language/evaluate/value";
import { ABORTED, type Completion, DONE } from "../run/completion.ts";
import type { Place } from "../run/place.ts";
import { runIf, runTry } from "./branches.ts";
import { runEach } from "./each.ts";
import { runFor, runWhile } from "./loops.ts";
import { runParallel } from "./parallel.ts";
import { runStep } from "./step.ts";
import { runAssign, runReturn, runThrow, runValue } from "./values.ts";

function runStatement(node: Node, place: Place): Completion | Promise<Completion> {
  switch (node.kind) {
    case "step":
      return runStep(node, place);
    case "value":
      return runValue(node, place);
    case "assign":
      return runAssign(node, place);
    case "if":
      return runIf(node, place, runStatements);
    case "try":
      return runTry(node, place, runStatements);
    case "for":
      return runFor(node, place, runStatements);
    case "while":
      return runWhile(node, place, runStatements);
    case "each":
      return runEach(node, place, runStatements);
    case "parallel":
      return runParallel(node, place, runStatements);
    case "return":
      return runReturn(node, place);
    case "throw":
      return runThrow(node, place);
    case "break":
    case "continue":
      return { kind: node.kind };
  }
}

/** A step's or a block's entry says what has already been done, and must outlive a failure of its expressions. */
const KEEPS_OWN_ENTRY = new Set<Node["kind"]>(["step", "for", "while", "each", "parallel", "try"]);

function afterError(error: unknown, node: Node, place: Place): Completion {
  if (!(error instanceof EvaluationError)) {
    place.attempt.fail(error);
    return ABORTED;
  }
  const failure = place.failure(node, error.message);
  if (!KEEPS_OWN_ENTRY.has(node.kind)) place.record(node, "failed", { failure });
  return { kind: "failed", failure };
}

/** Never rejects: the workflow's own errors become failures, and any other error ends the attempt. */
export async function runStatements(nodes: Node[], place: Place): Promise<Completion> {
  let completion = DONE;
  for (const node of nodes) {
    try {
      if (place.attempt.isTired()) await place.attempt.breathe();
      const started = runStatement(node, place);
      completion = started instanceof Promise ? await started : started;
    } catch (error) {
      completion = afterError(error, node, place);
    }
    if (completion !== DONE) break;
  }
  place.leave();
  return completion;
}
