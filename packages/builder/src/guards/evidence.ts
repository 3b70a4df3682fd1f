import { splitWords, stemOf } from "@heddle/language/search/words";

/** What a body of text says, in the forms in which a value can be traced to it. */
export type Evidence = {
  hasText(text: string): boolean;
  hasAddress(address: string): boolean;
  /** Whether every word of a name was used. */
  hasName(name: string): boolean;
  hasNumber(number: number): boolean;
};

const EMAIL = /[\p{L}\p{N}][\p{L}\p{N}._%+'-]*@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
const WEB_HOST = /(?<=\bhttps?:\/\/)[^\s/?#"'<>|),]*[^\s/?#"'<>|),.]/gi;
const BARE_HOST = /(?<![@\w.-])(?:[a-z\d-]+\.)+[a-z]{2,}(?::\d+)?/gi;
const SCALES: Record<string, number> = {
  k: 1e3,
  thousand: 1e3,
  m: 1e6,
  million: 1e6,
  bn: 1e9,
  billion: 1e9,
  "%": 0.01,
};

const plain = (text: string): string =>
  text.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, " ").trim();

/** The email addresses in a text, and the hosts of its web addresses. */
export function addressesIn(text: string): string[] {
  return [...(text.match(EMAIL) ?? []), ...(text.match(WEB_HOST) ?? [])].map(plain);
}

/** Every number that a text can be read as holding: "1.500" is both one and a half and fifteen hundred. */
export function numbersIn(text: string): number[] {
  const matches = plain(text).matchAll(/(\d+(?:[.,']\d+| \d{3}(?!\d))*) ?(%|(?:k|m|bn|thousand|million|billion)\b)?/g);
  return [...matches].flatMap(([, digits = "", unit = ""]) => {
    const readings = [digits.replace(/[,' ]/g, ""), digits.replace(/[.' ]/g, "").replace(",", ".")];
    const isGrouped = /^\d{1,3}(?:[.,']\d{3})+(?:[.,]\d+)?$/.test(digits);
    const numbers = [...readings, ...(isGrouped ? [] : digits.split(/\D/))].map(Number).filter(Number.isFinite);
    return [...numbers, ...numbers.map((number) => Number((number * (SCALES[unit] ?? 1)).toPrecision(12)))];
  });
}

export function evidenceOf(texts: string[]): Evidence {
  const all = plain(texts.join("\n"));
  const addresses = new Set([...addressesIn(all), ...(all.match(BARE_HOST) ?? [])]);
  const stems = new Set(texts.flatMap(splitWords).map(stemOf));
  const numbers = new Set(texts.flatMap(numbersIn));
  const hasText = (text: string): boolean => plain(text) !== "" && all.includes(plain(text));
  const hasAddress = (address: string): boolean => addresses.has(plain(address));
  return {
    hasText,
    hasAddress,
    hasName(name) {
      const inside = addressesIn(name);
      if (inside.length > 0) return inside.every(hasAddress);
      const words = splitWords(name.toLowerCase());
      // Scripts without spaces have no words to compare, and "IT" is all filler.
      if (words.length === 0 || /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u.test(name))
        return hasText(name.replace(/^[#@]/, ""));
      return words.every((word) => stems.has(stemOf(word)));
    },
    hasNumber: (number) => numbers.has(Math.abs(number)),
  };
}
