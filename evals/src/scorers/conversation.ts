import type { Scorer } from "./scorer.ts";

export const rightStatus: Scorer = ({ ending, questions }, { expect }) => {
  const status = ending === "proposed" && questions.length > 0 ? "asked" : ending;
  return status === expect.status ? [] : [`It ${status} instead of ${expect.status}. ${questions.join(" ")}`.trim()];
};

export const oneQuestionATurn: Scorer = ({ questions }) =>
  questions.length === 0
    ? null
    : questions.filter((text) => (text.match(/[?？]/g) ?? []).length > 1).map((text) => `Several at once: ${text}`);

/** The only scorer that a model decides. */
export const soundDecisions: Scorer = ({ grade }) => grade && (grade.sound ? [] : [grade.reason]);
