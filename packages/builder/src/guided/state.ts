import type { Catalog, Expression, JsonSchema, LookupOption, Workflow } from "@heddle/language";
import type { Choice } from "../conversation/shapes.ts";
import type { Person } from "../conversation/state.ts";
import type { BuilderTools } from "../conversation/tools.ts";

/** A workflow being put together by questions. */
export type Guided = {
  base: Workflow;
  draft: Workflow;
  /** What the person typed. It ranks the choices. */
  request: string;
  /** The request without the words that earlier answers account for. */
  rest: string;
  /** The same, and without the clause about the trigger. */
  wish: string;
  /** Whether the person has been offered the trigger's optional settings. */
  isNarrowed: boolean;
  /** The node in hand. A new step goes after it, or into it if it is an empty block. */
  current: string | null;
  names: Record<string, LookupOption>;
};

/** One input of a step or of the trigger. */
export type Target = { nodeId: string; path: string[] };

/** A value in scope. `bodyField` is set when it is a field that the webhook has yet to declare. */
export type Datum = {
  label: string;
  expression: Expression;
  schema: JsonSchema;
  canBeEmpty: boolean;
  bodyField?: string;
};

export type Comparison = "===" | "!==" | ">" | ">=" | "<" | "<=" | "includes";

/** What a choice does, or what is done with a typed answer. */
export type GuidedAction =
  | {
      do:
        | "findTrigger"
        | "findStep"
        | "pickNode"
        | "menu"
        | "propose"
        | "explain"
        | "remove"
        | "findCondition"
        | "findList";
    }
  | { do: "template"; id: string }
  | { do: "trigger" | "step"; name: string }
  | { do: "stepBefore"; name: string; nodeId: string }
  | { do: "findRepeat" | "goOn" }
  /** `days` is the last three fields of a cron line. */
  | { do: "repeat" | "time"; days: string }
  | { do: "cron"; cron: string }
  | { do: "node"; nodeId: string }
  | { do: "findInput" | "askInput" | "typeInput" | "askBodyField" | "typeBodyField" | "unset"; target: Target }
  | { do: "set"; target: Target; value: Expression; bodyField?: string }
  | { do: "name"; lookup: string; name: string; option?: LookupOption }
  | { do: "subject" | "loop"; datum: Datum }
  | { do: "compare" | "typeOperand"; datum: Datum; comparison: Comparison }
  | { do: "condition"; datum: Datum; condition: Expression };

export type GuidedChoice = Omit<Choice, "id"> & { action: GuidedAction };

export type GuidedQuestion = {
  text: string;
  hint?: string;
  field?: JsonSchema;
  choices: GuidedChoice[];
  typed: GuidedAction;
};

export type Session = { guided: Guided; catalog: Catalog; tools: BuilderTools; person: Person };

export const MAX_CHOICES = 7;

/** The same question, with what was wrong with the last answer before it. */
export const again = (problem: string, question: GuidedQuestion): GuidedQuestion => ({
  ...question,
  text: `${problem}\n${question.text}`,
});
