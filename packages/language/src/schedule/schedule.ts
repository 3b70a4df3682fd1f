/** The schedule trigger's input. It has one of `cron`, `every` and `at`. `at` and `start` are local times. */
export type Schedule = {
  cron?: string;
  every?: string;
  at?: string;
  start?: string;
  timeZone?: string;
  stopAfter?: number;
};
