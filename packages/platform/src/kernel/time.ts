export const DAY_MS = 24 * 60 * 60 * 1000;

export function daysFromNow(days: number): Date {
  return new Date(Date.now() + days * DAY_MS);
}

/** The result of the work, or nothing if it is still going on at that time. */
export function beforeDeadline<Result>(work: Promise<Result>, until: number): Promise<Result | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, until - Date.now(), undefined);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
