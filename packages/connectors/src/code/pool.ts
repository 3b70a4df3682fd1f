import { type Job, Lane } from "./lane.ts";

const MAX_LANES = 16;
const MAX_JOBS_PER_LANE = 8;
/** Bounds memory. A tenant's first job does not wait for it. */
const MAX_JOBS = 32;
const IDLE_MS = 5 * 60_000;
const PATROL_MS = 250;

let lanes: Lane[] = [];
let patrol: NodeJS.Timeout | undefined;
/** By tenant, in the order of their turns. */
const waiting = new Map<string, Set<Job>>();

function checkLanes(): void {
  for (const lane of lanes) {
    if (lane.jobs.size > 0) lane.endIfStuck();
    else if (Date.now() - lane.idleSince > IDLE_MS) lane.end();
  }
  if (lanes.length > 0) return;
  clearInterval(patrol);
  patrol = undefined;
}

function laneFor(owner: string): Lane | undefined {
  const own = lanes.find((lane) => lane.owner === owner);
  if (own) {
    const total = lanes.reduce((count, lane) => count + lane.jobs.size, 0);
    // With every lane taken, one that others wait for drains, and so changes hands.
    const wanted =
      lanes.length === MAX_LANES && waiting.keys().some((other) => !lanes.some((lane) => lane.owner === other));
    return own.jobs.size === 0 || (own.jobs.size < MAX_JOBS_PER_LANE && total < MAX_JOBS && !wanted) ? own : undefined;
  }
  const idle = lanes.find((lane) => lane.jobs.size === 0);
  if (idle || lanes.length === MAX_LANES) return idle;
  patrol ??= setInterval(checkLanes, PATROL_MS).unref();
  lanes.push(new Lane(dispatch));
  return lanes.at(-1);
}

function dispatch(): void {
  lanes = lanes.filter((lane) => !lane.ended);
  // A tenant that has been served goes to the back, where this loop meets it again.
  for (const [owner, jobs] of waiting) {
    const [job] = jobs;
    const lane = job && laneFor(owner);
    if (job && !lane) continue;
    waiting.delete(owner);
    if (!job || !lane) continue;
    jobs.delete(job);
    lane.start(job);
    if (jobs.size > 0) waiting.set(owner, jobs);
  }
}

export function submit(job: Job): void {
  waiting.set(job.owner, (waiting.get(job.owner) ?? new Set()).add(job));
  dispatch();
}

export function withdraw(job: Job): void {
  waiting.get(job.owner)?.delete(job);
  for (const lane of lanes) lane.cancel(job);
}
