import type { Catalog, Diagnostic, Edit, Expression, JsonSchema, LookupOption, Workflow } from "@heddle/language";
import type { Choice } from "../conversation/shapes.ts";
import type { Person } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";

/** All that one answer can change. */
export type Progress = {
  draft: Workflow;
  /** What the person typed. It ranks the choices, and the draft is held against it. */
  request: string;
  /** Where the request has words that a later message may have overruled, so that they are no longer looked for. */
  settled: number[];
  /** By node: the request's words for what the tree says in another way, as "30 minutes" for 1800. */
  meanings: Record<string, string>;
  /** The optional questions that have been put. */
  asked: string[];
  /** The node in hand. A new step goes after it, or into it if it is an empty block. */
  current: string | null;
  /** Set while the next step belongs in the other branch of the node in hand. */
  isOtherwise: boolean;
  /** Set while a new condition is to take the place of this part of the node in hand. */
  replacing: Expression | null;
  /** Results whose list has been filtered, so that only the filtered one is offered. */
  superseded: string[];
  names: Record<string, LookupOption>;
};

/** A workflow being put together by questions. */
export type Guided = Progress & {
  base: Workflow;
  /** What a change in a connected system broke. */
  drift: Diagnostic[];
  /** The latest questions, each with the progress at which it was put, for going back. */
  history: { progress: Progress; question: GuidedQuestion }[];
};

/** One input of a step or of the trigger. */
export type Target = { nodeId: string; path: string[] };

/** `picked` has, for each bracket that was asked about, the label of its field, or null if it is text. */
export type TypedMessage = { target: Target; text: string; picked: Record<string, string | null> };

/** A value in scope. */
export type Datum = {
  label: string;
  expression: Expression;
  schema: JsonSchema;
  canBeEmpty: boolean;
  /** The node that gives it. */
  source?: string;
  /** Set when it is a field that the webhook, or the run by hand, has yet to declare. */
  bodyField?: string;
  /** Set when it is a field of each item of this list. */
  within?: Datum;
};

export type Comparison = "===" | "!==" | ">" | ">=" | "<" | "<=" | "includes" | "excludes";

/** `means` is in the request's words. */
export type Condition = { datum: Datum; test: Expression; means?: string };

/** What a choice does, or what is done with a typed answer. */
export type GuidedAction =
  | { do: "findTrigger" | "findStep" | "pickNode" | "findCondition" | "findList" | "findRepeat" }
  | { do: "menu" | "hear" | "goOn" | "explain" | "remove" }
  | { do: "back" | "restart" | "stop" }
  | { do: "propose"; first?: Edit[] }
  | { do: "missing"; kind: "trigger" | "step"; words: string }
  | { do: "template"; id: string }
  /** `search` is what was typed to find it. */
  | { do: "trigger" | "step"; name: string; variant?: string; search?: string; before?: string }
  /** `days` is the last three fields of a cron line, or a date. */
  | { do: "repeat" | "time"; days: string; means: string }
  | { do: "schedule"; input: Record<string, string>; means: string }
  | { do: "node" | "otherwise" | "onFailure"; nodeId: string }
  | { do: "findInput" | "askInput" | "typeInput" | "askBodyField" | "typeBodyField" | "unset"; target: Target }
  | ({ do: "message" } & TypedMessage)
  | { do: "moveInput"; target: Target; key: string }
  | { do: "set" | "copyStep"; target: Target; value: Expression; bodyField?: string; means?: string }
  | { do: "name"; lookup: string; name: string; option?: LookupOption }
  | { do: "subject" | "loop"; datum: Datum }
  | { do: "compare" | "typeOperand"; datum: Datum; comparison: Comparison }
  | { do: "condition"; condition: Condition }
  | { do: "branch"; condition: Condition; ids: string[]; otherwise?: string }
  | { do: "either"; condition: Condition; nodeId: string }
  | { do: "replaceCondition"; nodeId: string; part: Expression };

export type GuidedChoice = Omit<Choice, "id"> & { action: GuidedAction };

export type GuidedQuestion = {
  text: string;
  hint?: string;
  field?: JsonSchema;
  choices: GuidedChoice[];
  typed: GuidedAction;
};

/** `gaps` is the conversation's own list of what could not be built. */
export type Session = { guided: Guided; catalog: Catalog; tools: BuilderTools; person: Person; gaps: string[] };

export const MAX_CHOICES = 7;

/** The same question, with what was wrong with the last answer before it. */
export const again = (problem: string, question: GuidedQuestion): GuidedQuestion => ({
  ...question,
  text: `${problem}\n${question.text}`,
});
