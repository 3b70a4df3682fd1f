import type { Expression } from "@heddle/language";

/** A field's content: runs of text, and chips. A position counts each character, and each chip as one. */
export type Part = string | Expression;

export function toParts(value: Expression | undefined): Part[] {
  if (!value || value.kind === "undefined") return [];
  if (value.kind === "template") return value.parts;
  if (value.kind === "bigInteger") return [value.digits];
  if (value.kind === "literal" && value.value !== null && typeof value.value !== "boolean")
    return tidy([String(value.value)]);
  return [value];
}

export function tidy(parts: Part[]): Part[] {
  const merged: Part[] = [];
  for (const part of parts) {
    if (typeof part === "string" && typeof merged.at(-1) === "string") merged.push((merged.pop() as string) + part);
    else if (part !== "") merged.push(part);
  }
  return merged;
}

const lengthOfPart = (part: Part): number => (typeof part === "string" ? part.length : 1);

export function lengthOf(parts: Part[]): number {
  return parts.reduce((total, part) => total + lengthOfPart(part), 0);
}

export function sliceParts(parts: Part[], start: number, end = Infinity): Part[] {
  let next = 0;
  return tidy(
    parts.map((part) => {
      const at = next;
      next += lengthOfPart(part);
      if (typeof part === "string") return part.slice(Math.max(0, start - at), Math.max(0, end - at));
      return at >= start && at < end ? part : "";
    }),
  );
}

export function spliceParts(parts: Part[], [start, end]: [number, number], ...inserted: Part[]): Part[] {
  return tidy([...sliceParts(parts, 0, start), ...inserted, ...sliceParts(parts, end)]);
}

export const TYPED_CHIP = /(\{\{.+?\}\}(?!\}))/s;

/** Turns each `{{ … }}` that can be read into a chip. */
export function withTypedChips(parts: Part[], read: (source: string) => Expression | null): Part[] {
  const pieces = (text: string): Part[] =>
    text.split(TYPED_CHIP).map((piece, at) => {
      const chip = at % 2 ? read(piece.slice(2, -2)) : null;
      return chip && chip.kind !== "code" ? chip : piece;
    });
  return tidy(parts.flatMap((part) => (typeof part === "string" ? pieces(part) : [part])));
}
