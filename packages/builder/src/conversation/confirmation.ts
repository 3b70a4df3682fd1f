import { z } from "zod";
import type { OpenQuestion } from "./state.ts";

const label = z.string().min(1).max(60);

export const confirmationSchema = z.object({ question: label, yes: label, change: label, whatToChange: label });

/** The words with which the restated task is confirmed. */
export type Confirmation = z.infer<typeof confirmationSchema>;

export const IN_ENGLISH: Confirmation = {
  question: "Is that right?",
  yes: "Yes",
  change: "Change something",
  whatToChange: "What should be different?",
};

export function confirmingQuestion({ question, yes, change, whatToChange }: Confirmation): Omit<OpenQuestion, "id"> {
  const choices = [
    { id: "yes", label: yes },
    { id: "change", label: change },
  ];
  return { text: question, choices, hint: whatToChange, purpose: { kind: "confirm" } };
}
