import type { AssignNode, Node, ReturnNode, ThrowNode, ValueNode } from "@heddle/language";
import { checkSize, Evaluation, EvaluationError, type Value, weigh } from "@heddle/language/evaluate/index";
import { pack } from "../journal/pack.ts";
import { type Completion, DONE } from "../run/completion.ts";
import type { Place } from "../run/place.ts";

const LARGEST_SHOWN = 20_000;
const BYTES_A_UNIT = 32;
const LONGEST_MESSAGE = 4000;

/** Keeps a copy for the run's history. A replay computes the value again. */
function show(node: Node, place: Place, value: Value): void {
  const { resumes } = place.attempt.options;
  const recorded = place.recorded<{ resumes?: number }>(node);
  if (recorded ? recorded.data.resumes === resumes : !place.frame.traced) return;
  const shown = weigh(value, LARGEST_SHOWN) > LARGEST_SHOWN ? { omitted: true } : { output: pack(value) };
  place.record(node, "succeeded", { ...shown, resumes });
}

/** Only what an expression made is new memory, and it cannot have made more than it paid for in work. */
function compute(node: ValueNode | AssignNode, place: Place): Value {
  const { meter } = place.attempt;
  const before = meter.spent;
  const value = place.evaluate(node, node.value);
  const most = (meter.spent - before) * BYTES_A_UNIT;
  if (most > LARGEST_SHOWN) place.hold(Math.min(weigh(value, most), most));
  return value;
}

export function runValue(node: ValueNode, place: Place): Completion {
  const value = compute(node, place);
  place.names.declare(node.name, value);
  show(node, place, value);
  return DONE;
}

export function runAssign(node: AssignNode, place: Place): Completion {
  const variable = place.names.find(node.name);
  if (!variable) throw new EvaluationError(`${node.name} is not defined here.`);
  variable.value = compute(node, place);
  show(node, place, variable.value);
  return DONE;
}

export function runReturn(node: ReturnNode, place: Place): Completion {
  const value = node.value && place.evaluate(node, node.value);
  checkSize(value, "The result");
  show(node, place, value);
  return { kind: "return", value };
}

export function runThrow(node: ThrowNode, place: Place): never {
  const message = new Evaluation(place.surroundings(node)).text(node.message, place.names);
  throw new EvaluationError(message.slice(0, LONGEST_MESSAGE));
}
