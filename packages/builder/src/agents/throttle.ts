const INTERVAL_MS = 120;

export type Throttled = { push(work: () => Promise<void>): void; close(): Promise<void> };

/** Runs only the latest work, a few times a second and never two at once. It is for previews, so failures are dropped. */
export function throttle(): Throttled {
  let latest: (() => Promise<void>) | undefined;
  let timer: NodeJS.Timeout | undefined;
  let running = Promise.resolve();
  const flush = (): void => {
    timer = undefined;
    running = running.then(async () => {
      const work = latest;
      latest = undefined;
      await work?.().catch(() => undefined);
    });
  };
  return {
    push(work) {
      latest = work;
      timer ??= setTimeout(flush, INTERVAL_MS);
    },
    close() {
      clearTimeout(timer);
      latest = undefined;
      return running;
    },
  };
}
