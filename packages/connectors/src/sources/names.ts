const MAX_DESCRIPTION = 1000;

/** `list_files`, `LIST-FILES` and `ListFiles` all give `listFiles`. */
export function camelCase(name: string): string {
  const words = name
    .normalize()
    .split(/[^\p{ID_Continue}]+|_+/u)
    .filter(Boolean);
  const joined = words
    .map((word) => (word === word.toUpperCase() ? word.toLowerCase() : word))
    .map((word, index) =>
      index === 0
        ? word.replace(/^\p{Lu}+(?=\p{Lu}\p{Ll})|^\p{Lu}+/u, (capitals) => capitals.toLowerCase())
        : word.charAt(0).toUpperCase() + word.slice(1),
    )
    .join("");
  return /^\p{ID_Start}/u.test(joined) ? joined : `_${joined}`;
}

/** `listFiles` gives `List files`. */
export function titleOf(name: string): string {
  const words = name
    .replace(/(\p{Ll}|\d)(\p{Lu})/gu, "$1 $2")
    .replace(/^_/, "")
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** Hands out each name once, numbering those that are asked for again. */
export function nameClaimer(): (name: string) => string {
  const taken = new Set<string>();
  const nextNumber = new Map<string, number>();
  return (name) => {
    let claimed = name;
    let number = nextNumber.get(name) ?? 2;
    while (taken.has(claimed)) claimed = `${name}${number++}`;
    nextNumber.set(name, number);
    taken.add(claimed);
    return claimed;
  };
}

/**
 * A step's name for each of the service's own, in the same order. Which of two rivals gets the plain name does not
 * depend on their order, so a reshuffled list cannot point a published step at another operation.
 */
export function stepNames(items: { name: string; tieBreak?: string }[]): string[] {
  const wanted = items.map(({ name, tieBreak = "" }, index) => {
    const camel = camelCase(name);
    return { index, camel, rank: `${camel === name ? 0 : 1}${name} ${tieBreak}` };
  });
  const claim = nameClaimer();
  const names: string[] = [];
  for (const { index, camel } of wanted.sort((a, b) => (a.rank < b.rank ? -1 : 1))) names[index] = claim(camel);
  return names;
}

/** Text from someone else's document, cut to a size that suits a form or a prompt. */
export function prose(value: unknown, most = MAX_DESCRIPTION): string | undefined {
  const text = typeof value === "string" ? value.trim() : "";
  return (text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text) || undefined;
}
