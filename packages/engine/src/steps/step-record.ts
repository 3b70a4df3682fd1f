import type { Effect, Json, Schemas, StepEntry, StepOptions } from "@heddle/language";
import { Shape, type Value, weigh } from "@heddle/language/evaluate/index";
import type { EntryStatus, Failure } from "../journal/journal.ts";
import { pack } from "../journal/pack.ts";
import type { Entry } from "../journal/recorder.ts";
import { canBeFound, maskFields } from "../journal/secrets.ts";
import type { Attempt } from "../run/attempt.ts";
import type { Place } from "../run/place.ts";
import type { Block } from "../run/scheduler.ts";
import type { StepCall } from "./steps.ts";

export type StepState = {
  resumes: number;
  effect?: Effect;
  input?: Json;
  output?: Json;
  /** The output as shown, when a secret in it cannot be found and hidden. */
  maskedOutput?: Json;
  error?: string;
  attempts: { startedAt: number; endedAt?: number; error?: string }[];
  /** Failed attempts since the step began, or was resumed. */
  failures?: number;
  /** Nothing more happens before this time. */
  until?: number;
  /** Set from just before a write is sent until its outcome is known. It is never sent after this time. */
  sendDeadline?: number;
  failedChecks?: number;
  /** A long job's own note of where it stands. */
  pending?: { progress: Json; since: number; unsent?: boolean };
  hasCalls?: true;
  reference?: string;
  settledBy?: string;
};

/** How far a step got. */
export type StepProgress =
  | { kind: "succeeded"; output: Value }
  | { kind: "failed"; failure: Failure }
  | { kind: "blocked"; block: Block }
  | { kind: "aborted" };

/** A step that is ready to be carried out. */
export type Task = { call: StepCall; entry: StepEntry; schemas: Schemas; options: StepOptions | undefined };

export type StepAddress = Pick<Entry, "scope" | "slot" | "nodeId"> & { kind: "step" | "call"; step: string };

const LONGEST_MESSAGE = 4000;
const MOST_OUTPUT = 32_000_000;

/** One step's entry, and the ways in which it can change. */
export class StepRecord {
  readonly attempt: Attempt;
  readonly place: Place;
  readonly address: StepAddress;
  readonly key: string;
  readonly state: StepState;
  readonly startedAt: number;
  /** `undefined` until the step has begun. */
  status: EntryStatus | undefined;

  constructor(place: Place, address: StepAddress, recorded: Entry<StepState> | undefined) {
    this.attempt = place.attempt;
    this.place = place;
    this.address = address;
    this.key = address.scope + address.slot;
    this.state = recorded?.data ?? { resumes: place.attempt.options.resumes, attempts: [] };
    this.startedAt = recorded?.startedAt ?? place.attempt.clock.now();
    this.status = recorded?.status;
  }

  save(status: EntryStatus): void {
    this.status = status;
    const open = status === "running" || status === "waiting" || status === "attention";
    const endedAt = open ? null : this.attempt.clock.now();
    const { address, startedAt, state } = this;
    this.attempt.recorder.put({ ...address, effect: state.effect, status, startedAt, endedAt, data: state });
  }

  keepInput({ call, schemas }: Task): void {
    this.state.effect = call.effect;
    this.state.input = maskFields(call.input, Shape.of(schemas.input), this.attempt.recorder.keepSecret) as Json;
  }

  failure(message: string): Failure {
    return { message, nodeId: this.address.nodeId, key: this.key, step: this.address.step };
  }

  succeed({ schemas }: Task, output: Json, status: "succeeded" | "skipped" = "succeeded"): StepProgress {
    const tooLarge = weigh(output) > MOST_OUTPUT;
    if (tooLarge && this.state.effect !== "write") return this.fail("The step's reply is over 32 MB. Ask for less.");
    // A write that went through must never read as failed, or resuming would repeat it.
    const kept = tooLarge ? null : output;
    const secrets: string[] = [];
    const masked = maskFields(kept, Shape.of(schemas.output), (secret) => secrets.push(secret));
    secrets.forEach(this.attempt.recorder.keepSecret);
    Object.assign(this.state, { error: undefined, until: undefined, sendDeadline: undefined, pending: undefined });
    this.state.output = pack(kept);
    if (!secrets.every(canBeFound)) this.state.maskedOutput = pack(masked);
    this.save(status);
    return { kind: "succeeded", output: kept };
  }

  fail(message: string): StepProgress {
    this.state.error = message.slice(0, LONGEST_MESSAGE);
    this.state.until = undefined;
    this.save("failed");
    return { kind: "failed", failure: this.failure(this.state.error) };
  }

  waitUntil(until: number): StepProgress {
    if (this.status !== "waiting" || this.state.until !== until) {
      this.state.until = until;
      this.save("waiting");
    }
    return { kind: "blocked", block: { until } };
  }

  abort(): StepProgress {
    const status = this.state.sendDeadline === undefined ? "cancelled" : "unknown";
    if (this.place.abandoned && this.status !== undefined && this.status !== status) this.save(status);
    return { kind: "aborted" };
  }
}
