import { ambiguous } from "./ambiguous.ts";
import type { Case, CaseSpec, Kind } from "./case.ts";
import { clear } from "./clear.ts";
import { conditions } from "./conditions.ts";
import { corrected } from "./corrected.ts";
import { edits } from "./edits.ts";
import { hidden } from "./hidden.ts";
import { impossible } from "./impossible.ts";
import { languages } from "./languages.ts";
import { vague } from "./vague.ts";

const byKind: Record<Kind, CaseSpec[]> = {
  clear,
  vague,
  corrected,
  ambiguous,
  impossible,
  edit: edits,
  conditions,
  language: languages,
  hidden,
};

/** Every third case of each kind is kept out, so add new ones at the end of their list. */
export const cases: Case[] = Object.entries(byKind).flatMap(([kind, specs]) =>
  specs.map((spec, index) => ({ ...spec, kind: kind as Kind, split: index % 3 === 2 ? "kept-out" : "tuning" })),
);
