import { oneQuestionATurn, rightStatus, soundDecisions } from "./conversation.ts";
import { rightEffects } from "./effects.ts";
import { nothingInvented } from "./invention.ts";
import type { Scorer } from "./scorer.ts";
import { expectedLookups, nothingUnrelatedChanged, rightTrigger, stepTypes, valid } from "./structure.ts";

export const scorers = {
  rightEffects,
  nothingInvented,
  valid,
  rightStatus,
  rightTrigger,
  stepTypes,
  expectedLookups,
  oneQuestionATurn,
  nothingUnrelatedChanged,
  soundDecisions,
} satisfies Record<string, Scorer>;
