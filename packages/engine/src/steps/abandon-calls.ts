import type { JsonObject } from "@heddle/language";
import { callsScope } from "../journal/journal.ts";
import type { Entry } from "../journal/recorder.ts";
import { QUESTION_STEPS } from "./questions.ts";
import { StepRecord, type StepState } from "./step-record.ts";

/** Closes the calls that a step left waiting, when it will not be run again to close them itself. */
export async function abandonCalls({ attempt, place, key }: StepRecord): Promise<void> {
  await attempt.recorder.flush();
  for (const entry of (await attempt.recorder.load(callsScope(key))).values()) {
    const { scope, slot, nodeId, step, status } = entry;
    if (step === null || (status !== "waiting" && status !== "attention")) continue;
    const call = new StepRecord(place, { scope, slot, nodeId, kind: "call", step }, entry as Entry<StepState>);
    if (QUESTION_STEPS.has(step)) {
      const { input, effect, until, resumes } = call.state;
      const asked = { step, input: input as JsonObject, connection: undefined, effect: effect!, nodeId, key: call.key };
      await attempt.options.steps.withdraw({ ...asked, until, resumes });
    }
    call.abort();
  }
}
