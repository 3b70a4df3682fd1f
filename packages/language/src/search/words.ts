import { stemmer } from "stemmer";

const FILLER = new Set(
  `a about all an and any are as at be been but by can do does each every for from has have i if in into is it its me my
   no none not of on only or otherwise our please s should so that the their them then there these they this those to
   unless us want was we were what when whenever which who will with would you your`.split(/\s+/),
);

/** Words that people and APIs use for the same act or thing. Each line is searched as one extra term. */
const SAME_MEANING = [
  "create add new make insert append open raise submit generate",
  "get retrieve fetch list find search read query look show",
  "update change edit modify set rename upsert put save store",
  "delete remove erase drop",
  "send post notify tell alert announce message ping remind",
  "email mail gmail",
  "folder directory",
  "repository repo",
  "organization organisation org",
  "ticket request incident",
  "deal opportunity",
  "user employee person people staff hire",
  "meeting event appointment",
  "approve approval",
  "summarize summarise summary sum",
  "schedule daily weekly monthly hourly weekday weekend morning evening monday tuesday wednesday thursday friday",
  "wait delay pause sleep",
  "license licence",
  "laptop asset device",
];

const meanings = new Map(
  SAME_MEANING.flatMap((line, index) => line.split(" ").map((word) => [stemmer(word), `~${index}`] as const)),
);

/** The words of a sentence or an identifier, in lower case and without filler. */
export function splitWords(text: string): string[] {
  const words = text.normalize("NFKC").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words
    .flatMap((word) => {
      const parts = word.split(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u);
      // "GitHub" is typed as one word, and "postMessage" as two.
      return parts.length === 2 ? [word, ...parts] : parts;
    })
    .map((word) => word.toLowerCase())
    .filter((word) => !FILLER.has(word));
}

/** The stemmer would take these for "new" and "request". */
const NOT_STEMMED = new Set(["news", "requester"]);

const stems = new Map<string, string>();
const MAX_REMEMBERED_STEMS = 50_000;

export function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size >= MAX_REMEMBERED_STEMS) stems.clear();
    stem = NOT_STEMMED.has(word) ? word : stemmer(word);
    stems.set(word, stem);
  }
  return stem;
}

/** The distinct stems of a text, and a shared term for each that has synonyms. */
export function searchTerms(text: string): string[] {
  const terms = new Set<string>();
  for (const word of splitWords(text)) {
    const stem = stemOf(word);
    terms.add(stem).add(meanings.get(stem) ?? stem);
  }
  return [...terms];
}
