import type { Reconciled, StepContext } from "../kit/index.ts";
import type { DeskRequest, DeskService } from "./service.ts";

/** The desk keeps each write's key, so it always knows whether one happened. */
export async function findWritten(
  desk: DeskService,
  _input: unknown,
  context: StepContext,
): Promise<Reconciled<DeskRequest>> {
  const output = await desk.written(context.idempotencyKey);
  return output ? { state: "done", output } : { state: "absent" };
}
