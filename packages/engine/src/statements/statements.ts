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

/** Never rejects: the workflow's own errors become failures, and any other error ends the attempt. */
export async function runStatements(nodes: Node[], place: Place): Promise<Completion> {
  for (const node of nodes) {
    try {
      if (place.attempt.isTired()) await place.attempt.breathe();
      const started = runStatement(node, place);
      const completion = started instanceof Promise ? await started : started;
      if (completion !== DONE) return completion;
    } catch (error) {
      if (!(error instanceof EvaluationError)) {
        place.attempt.fail(error);
        return ABORTED;
      }
      const failure = place.failure(node, error.message);
      // A step's or a block's entry says what has already been done, and must outlive this failure.
      if (!["step", "for", "while", "each", "parallel", "try"].includes(node.kind)) {
        place.record(node, "failed", { failure });
      }
      return { kind: "failed", failure };
    }
  }
  return DONE;
}
