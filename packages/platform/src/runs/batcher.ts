import { isRefusal } from "./sql.ts";

type Waiting<Item, Result> = { item: Item; resolve(result: Result): void; reject(error: unknown): void };

const MOST_BYTES = 4_000_000;
const MOST_ITEMS = 200;

/** Group commit: what arrives while one statement is in flight goes together in the next. A lone item waits for nothing. */
export function createBatcher<Item, Result>(
  send: (items: Item[]) => Promise<Result[]>,
  bytesOf: (item: Item) => number,
): (item: Item) => Promise<Result> {
  const queue: Waiting<Item, Result>[] = [];
  let sending = false;

  async function deliver(batch: Waiting<Item, Result>[]): Promise<void> {
    try {
      const results = await send(batch.map(({ item }) => item));
      for (const [at, { resolve }] of batch.entries()) resolve(results[at]!);
    } catch (error) {
      // One bad item must not fail its neighbours.
      if (batch.length > 1 && isRefusal(error)) for (const one of batch) await deliver([one]);
      else for (const { reject } of batch) reject(error);
    }
  }

  async function drain(): Promise<void> {
    sending = true;
    while (queue.length > 0) {
      let [count, bytes] = [0, 0];
      while (count < Math.min(queue.length, MOST_ITEMS) && bytes < MOST_BYTES) bytes += bytesOf(queue[count++]!.item);
      await deliver(queue.splice(0, count));
    }
    sending = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      queue.push({ item, resolve, reject });
      if (!sending) void drain();
    });
}
