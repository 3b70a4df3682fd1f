import { type Expression, type Json, toExpression, TRIGGER_ID } from "@heddle/language";
import { rankTexts } from "@heddle/language/search/text-index";
import { capitalize, choiceInWords, listInWords } from "@heddle/language/views/words";
import { readNumber, spansIn } from "./amounts.ts";
import { isNumeric, methodCall, NOW } from "./data.ts";
import { fitted, fixedOptions, isMessage, labelOf, type Slot } from "./slot.ts";
import type { GuidedChoice, Session, Target } from "./state.ts";
import { phrasesFor, read } from "./unmet.ts";
import { namesOption, overlap, prose, type Word, wordsIn } from "./wording.ts";

const PROPER_NAME = /\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*/gu;

/** `means` is the request's own words for it. */
type Offer = { label: string; value: Expression; detail?: string; means?: string };

/** The `named` ones are in the request. */
type Offers = { named: Offer[]; others: Offer[] };

const literal = (value: Json, label = labelOf(value)): Offer => ({ label, value: toExpression(value) });

const unquoted = ({ text }: Word): string => text.slice(1, -1);

async function lookedUp({ tools, person }: Session, lookup: string, words: string): Promise<Offers> {
  const addresses = wordsIn(words, "address").map(({ key }) => key);
  const capitalized = prose(words).match(PROPER_NAME)?.join(" ") ?? "";
  const scored = rankTexts(await tools.options(lookup, ""), prose(words), ({ name }) => ({ title: name })).map(
    ({ id, name, detail }) => {
      const isMe = detail === person.email || name === person.name;
      const isExact = [name, detail ?? ""].some((text) => addresses.includes(text.toLowerCase()));
      const isNamed = namesOption(words, name) || (isMe && wordsIn(words, "me").length > 0);
      const score = isExact ? 3 : isNamed ? 2 : Number(!name.startsWith("#") && overlap(name, capitalized) > 0);
      const offer: Offer = {
        label: name,
        detail: isMe ? "You" : detail,
        value: { kind: "named", name, id },
        means: detail,
      };
      return { offer, score, isMe };
    },
  );
  const ranked = scored.sort((a, b) => b.score - a.score || Number(b.isMe) - Number(a.isMe));
  // Part of a name counts only while no whole one is there.
  const least = (ranked[0]?.score ?? 0) > 1 ? 2 : 1;
  return {
    named: ranked.flatMap(({ offer, score }) => (score >= least ? [offer] : [])),
    others: ranked.flatMap(({ offer, score }) => (score >= least ? [] : [offer])),
  };
}

function recipients({ person }: Session, slot: Slot, words: string): Offers {
  const me = { ...literal(person.email), detail: "You" };
  const emails = wordsIn(words, "address").flatMap(({ key }) => (/^[^/]+@/.test(key) ? [key] : []));
  const saysMe = wordsIn(words, "me").length > 0;
  const all = [...(saysMe ? [person.email] : []), ...emails];
  const together = slot.isList && all.length > 1 ? [literal(all, listInWords(all))] : [];
  return {
    named: [...together, ...(saysMe ? [me] : []), ...emails.map((email) => literal(email))],
    others: saysMe ? [] : [me],
  };
}

/** A fixed date would be stale on the next run, so these count from the run's own time. */
function dates({ person }: Session, { schema }: Slot, words: string): Offers {
  const library: Expression = { kind: "name", name: "dates" };
  const from = (label: string, span?: string, means = label): Offer => {
    const time = span ? methodCall(library, "add", NOW, toExpression(span)) : NOW;
    const value = schema.format === "date" ? methodCall(library, "day", time, toExpression(person.timeZone)) : time;
    return { label, value, means };
  };
  const named = spansIn(words).flatMap(({ label, span }) => [
    from(`${label} after the run`, span, label),
    from(`${label} before the run`, `-${span}`, `${label} ago`),
  ]);
  return { named, others: [from("When it runs", undefined, "today"), from("A day after the run", "1d", "tomorrow")] };
}

/** Quoted text, and then each stretch of the request that nothing else explains. */
function messages(session: Session, { nodeId }: Target, words: string): Offers {
  const { nodes, clauses, words: all } = read(session);
  const tails = phrasesFor(session, nodeId)
    .filter(({ tail, clause, words: [first] }) => {
      const opensClause = all.find((word) => word.clause === clause) === first;
      const holdsValue = wordsIn(tail).some(({ kind }) => kind === "address" || kind === "quote");
      return first!.kind === "plain" && !holdsValue && !opensClause && !clauses[clause]!.opensWithWhen;
    })
    .flatMap(({ tail, clause, words: [first, second, third] }) => {
      // Its first word may be whom it is for.
      const texts = third ? [tail, tail.slice(second!.at - first!.at)] : [tail];
      const isLikely = second !== undefined && clause === nodes.get(nodeId)?.clause;
      return texts.map((text) => ({ offer: literal(capitalize(text)), isLikely }));
    });
  return {
    named: [
      ...wordsIn(words, "quote").map((word) => literal(unquoted(word))),
      ...tails.flatMap(({ offer, isLikely }) => (isLikely ? [offer] : [])),
    ],
    others: tails.flatMap(({ offer, isLikely }) => (isLikely ? [] : [offer])).slice(0, 1),
  };
}

async function offersFor(session: Session, target: Target, slot: Slot, words: string): Promise<Offers> {
  const { schema } = slot;
  const only = (named: Offer[]): Offers => ({ named, others: [] });
  if (schema["x-ref"]) return lookedUp(session, schema["x-ref"], words);
  const options = rankTexts(fixedOptions(slot), prose(words), (value) => ({ title: labelOf(value) }));
  if (options.length > 0) {
    const isNamed = (option: Json): boolean => typeof option === "string" && namesOption(words, choiceInWords(option));
    const offer = (option: Json): Offer => literal(option, choiceInWords(labelOf(option)));
    const named = options.filter(isNamed);
    const together = slot.isList && named.length > 1 ? [literal(named, listInWords(named.map(labelOf)))] : [];
    return {
      named: [...together, ...named.map(offer)],
      others: options.filter((option) => !isNamed(option)).map(offer),
    };
  }
  if (schema.format === "email" || schema["x-role"] === "recipient") return recipients(session, slot, words);
  if (schema.format === "uri" || schema["x-sink"] === "url")
    return only(
      wordsIn(session.guided.request, "address").flatMap(({ text }) => (/^https?:/i.test(text) ? [literal(text)] : [])),
    );
  if (schema.format === "time-span")
    return only(spansIn(words).map(({ label, span }) => ({ ...literal(span, label), means: label })));
  if (schema.format === "date" || schema.format === "date-time") return dates(session, slot, words);
  if (isNumeric(schema))
    return only(
      wordsIn(words, "number").flatMap(({ text }) =>
        readNumber(text) === undefined ? [] : [literal(readNumber(text)!, text)],
      ),
    );
  if (schema["x-role"] === "place")
    return only(
      [...wordsIn(words, "quote").map(unquoted), ...(prose(words).match(PROPER_NAME) ?? [])].map((place) =>
        literal(place),
      ),
    );
  return isMessage(slot) && target.nodeId !== TRIGGER_ID ? messages(session, target, words) : only([]);
}

/** The fixed values that an input could take: those that the words name, and the rest. */
export async function valueChoices(
  session: Session,
  target: Target,
  slot: Slot,
  words: string,
): Promise<Record<keyof Offers, GuidedChoice[]>> {
  const { named, others } = await offersFor(session, target, slot, words);
  const choice = ({ label, detail, value, means }: Offer): GuidedChoice => ({
    label,
    detail,
    action: { do: "set", target, value: fitted(slot, value), means },
  });
  return { named: named.map(choice), others: others.map(choice) };
}
