import type { LookupOption } from "@heddle/language";

/** With `none`, the options are the nearest misses. */
export type NameMatch = { kind: "one"; option: LookupOption } | { kind: "many" | "none"; options: LookupOption[] };

const MAX_OPTIONS = 20;

function wordsOf(text: string): string[] {
  return (
    text
      .normalize("NFKD")
      .replace(/[\u0300-\u036f]/g, "")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  );
}

function bare(text: string): string {
  return text.trim().replace(/^[#@]/, "").normalize().toLowerCase();
}

/** A name without the words that only say what kind of thing it is: "the network team" gives `network`. */
export function coreWords(name: string, kind: string): string[] {
  const filler = new Set(["the", "our", "my", "team", ...wordsOf(kind)]);
  const words = wordsOf(name);
  const core = words.filter((word) => !filler.has(word));
  return core.length > 0 ? core : words;
}

export function optionsContaining(options: LookupOption[], words: string[]): LookupOption[] {
  return options.filter((option) => {
    const text = wordsOf(`${option.name} ${option.detail ?? ""}`).join(" ");
    return words.every((word) => text.includes(word));
  });
}

/**
 * One option only when the name is that option's whole name, id or address. A name that is part of a single option
 * is still not that option: `#sales` must not become `#sales-emea` because nothing else was near.
 */
export function matchName(name: string, kind: string, candidates: LookupOption[]): NameMatch {
  const options = [...new Map(candidates.map((option) => [option.id, option])).values()];
  const [whole, core] = [wordsOf(name).join(" "), coreWords(name, kind)];
  const tests: ((option: LookupOption) => boolean)[] = [
    (option) => option.id === name,
    (option) => bare(option.name) === bare(name),
    (option) =>
      /.@./.test(name) &&
      (option.detail ?? "")
        .toLowerCase()
        .split(/[\s,()<>]+/)
        .includes(bare(name)),
    (option) => whole !== "" && wordsOf(option.name).join(" ") === whole,
    (option) => whole !== "" && coreWords(option.name, kind).join(" ") === core.join(" "),
  ];
  for (const test of tests) {
    const [first, ...others] = options.filter(test);
    if (first)
      return others.length === 0 ? { kind: "one", option: first } : { kind: "many", options: [first, ...others] };
  }
  const partial = core.length > 0 ? optionsContaining(options, core).slice(0, MAX_OPTIONS) : [];
  return { kind: partial.length > 1 ? "many" : "none", options: partial };
}
