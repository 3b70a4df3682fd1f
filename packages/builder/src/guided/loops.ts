import { freshName, namesIn, newNodeId } from "@heddle/language";
import { dataAt, datumChoice, listOf, rankData, typeOf } from "./data.ts";
import { append } from "./draft.ts";
import { type Datum, type GuidedQuestion, MAX_CHOICES, type Session } from "./state.ts";

export function listsInScope(session: Session, words: string): Datum[] {
  const { named, others } = rankData(
    dataAt(session, null).filter(({ schema }) => typeOf(schema) === "array"),
    words,
  );
  return [...named, ...others];
}

export function askList(session: Session, words: string): GuidedQuestion {
  const choices = listsInScope(session, words)
    .slice(0, MAX_CHOICES)
    .map((datum) => datumChoice(datum, { do: "loop", datum }));
  return { text: "For each item of which list?", choices, typed: { do: "findList" } };
}

export function addLoop({ guided }: Session, datum: Datum): void {
  append(guided, {
    id: newNodeId(),
    kind: "for",
    item: freshName("entry", namesIn(guided.draft)),
    list: listOf(datum),
    body: [],
  });
}
