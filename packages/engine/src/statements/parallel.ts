import type { ParallelNode } from "@heddle/language";
import type { Value } from "@heddle/language/evaluate/value";
import { type Completion, DONE } from "../run/completion.ts";
import type { Place } from "../run/place.ts";
import type { RunStatements } from "./block.ts";
import { ConcurrentBlock } from "./concurrent.ts";

export async function runParallel(node: ParallelNode, place: Place, run: RunStatements): Promise<Completion> {
  if (ConcurrentBlock.replay(node, place)) return DONE;
  const block = new ConcurrentBlock(node, place, {});
  const results: Value[] = [];
  block.record();
  await place.attempt.scheduler.fork(
    node.lanes.map(({ body }, at) => async () => {
      results[at] = block.collect(await run(body, block.inside.inner()))?.value;
    }),
  );
  return block.finish(() => Object.fromEntries(node.lanes.map(({ name }, at) => [name, results[at]])));
}
