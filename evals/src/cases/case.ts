import type { JsonObject, Schedule } from "@heddle/language";

export type Kind =
  | "clear"
  | "vague"
  | "corrected"
  | "ambiguous"
  | "impossible"
  | "edit"
  | "conditions"
  | "language"
  | "hidden";

/** A write, a wait or an approval. `input` is a subset of the call's, with names in place of ids. */
export type Effect = { step: string; input?: JsonObject; mentions?: string[]; omits?: string[]; optional?: true };

/** An event that the builder never sees, and everything that should then happen. */
export type Scenario = {
  /** Laid over a sample of the trigger's event. A text such as `@desk.team:IT` stands for that thing's id. */
  event?: JsonObject;
  /** By step name, laid over a sample of its output. Any other read goes to the demo company. */
  results?: Record<string, JsonObject | null>;
  now?: string;
  effects: Effect[];
};

export type ExpectedTrigger = { name: string; input?: JsonObject; schedule?: Schedule };

type Expectation =
  | { status: "refused" }
  | {
      /** `proposed` needs no question; `asked` needs at least one before its proposal. */
      status: "proposed" | "asked";
      trigger: ExpectedTrigger;
      /** Numbers that the person gave in words rather than digits. */
      numbers?: number[];
      /** In an edit, texts from the existing steps that may change. */
      mayChange?: string[];
      scenarios: Scenario[];
    };

export type CaseSpec = {
  id: string;
  area: "sales" | "it" | "personal";
  request: string;
  /** What the person knows, and says only when asked. */
  facts?: string[];
  /** Said in place of the first "yes". */
  correction?: string;
  /** Statements that are run in the demo company beforehand. */
  setup?: string;
  /** The published workflow that is open, and the input of a run of it to talk about. */
  existing?: { trigger: string; body: string; pastRun?: JsonObject };
  expect: Expectation;
};

/** `kept-out` cases are never looked at while prompts are tuned. */
export type Case = CaseSpec & { kind: Kind; split: "tuning" | "kept-out" };

export const PERSON = { name: "Operations admin", email: "ops@larkspur.example", timeZone: "Europe/London" };
