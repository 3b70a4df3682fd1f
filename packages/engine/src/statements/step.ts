import { schemasFor, type StepEntry, type StepNode } from "@heddle/language";
import { evaluateInput, weigh } from "@heddle/language/evaluate/index";
import { ABORTED, BLOCKED, type Completion, DONE } from "../run/completion.ts";
import type { Place } from "../run/place.ts";
import { abandonCalls } from "../steps/abandon-calls.ts";
import { advanceStep, effectOf, openStep } from "../steps/carry-out.ts";
import { markdownTest } from "../steps/markdown-values.ts";
import { type StepProgress, StepRecord, type StepState, type Task } from "../steps/step-record.ts";

/** A loop must not fetch large replies faster than the journal takes them. */
const WORTH_A_COMMIT = 200_000;

function prepare(node: StepNode, place: Place, entry: StepEntry): Task {
  const { workflow, catalog } = place.attempt.options;
  const schemas = schemasFor(catalog, entry, node.input);
  const surroundings = { ...place.surroundings(node), isMarkdown: markdownTest(workflow, catalog, node) };
  const input = evaluateInput(node.input, schemas.input, place.names, surroundings);
  place.hold(weigh(input));
  const effect = effectOf(entry, schemas, input);
  const call = { step: node.step, input, connection: node.options?.connection, effect, nodeId: node.id };
  return { call: { ...call, key: place.keyOf(node) }, entry, schemas, options: node.options };
}

export async function runStep(node: StepNode, place: Place): Promise<Completion> {
  const recorded = place.recorded<StepState>(node);
  const address = { scope: place.frame.scope, slot: node.id, nodeId: node.id, kind: "step", step: node.step } as const;
  const record = new StepRecord(place, address, recorded?.step === node.step ? recorded : undefined);
  const opened = openStep(record, (entry) => prepare(node, place, entry));
  let progress: StepProgress = "kind" in opened ? opened : await advanceStep(record, opened);
  while (progress.kind === "blocked") {
    if (!(await place.attempt.scheduler.park(progress.block, () => place.halted))) return BLOCKED;
    progress = await advanceStep(record, opened as Task);
  }
  if (progress.kind === "aborted" && place.abandoned && record.state.hasCalls) await abandonCalls(record);
  if (progress.kind !== "succeeded") return progress.kind === "failed" ? progress : ABORTED;
  const bytes = weigh(progress.output);
  if (bytes + weigh(record.state.input) > WORTH_A_COMMIT) await place.attempt.recorder.flush();
  if (node.name) {
    place.hold(bytes);
    place.names.declare(node.name, progress.output);
  }
  return DONE;
}
