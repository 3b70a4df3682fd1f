import type { Conversation } from "@heddle/builder";
import type { JsonObject, Workflow } from "@heddle/language";

/** A call with names in place of ids, and with the different ways to do one thing made alike. */
export type ObservedCall = { step: string; input: JsonObject };

export type Observation = { error: string | null; calls: ObservedCall[] };

/** All that one trial of a case leaves to be scored. */
export type Outcome = {
  ending: "proposed" | "refused" | "stuck";
  /** Each question that the person had to answer, other than "is this right?". */
  questions: string[];
  messages: { role: string; kind: string; text: string }[];
  findings: Conversation["findings"];
  usage: Conversation["usage"];
  seconds: number;
  before: Workflow;
  /** The draft at the end, after any proposal was approved. */
  after: Workflow;
  /** Why it could not be published, if it could not. */
  publishError: string | null;
  /** What each id in `after` is called. */
  names: Record<string, string>;
  /** One for each of the case's scenarios. */
  observations: Observation[];
  grade: { sound: boolean; reason: string } | null;
};
