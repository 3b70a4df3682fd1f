/** The parser is the largest part of the language, and only typed code needs it. */
export function loadParser(): Promise<typeof import("@heddle/language/parse/parse")> {
  return import("@heddle/language/parse/parse");
}
