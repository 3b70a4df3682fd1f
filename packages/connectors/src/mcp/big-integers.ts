import { isJsonObject, type Json } from "@heddle/language/values/json";

// The MCP SDK uses the native JSON functions, which refuse big integers going out and round them coming in.

const MARK = "$heddle:integer";
const LONG_DIGITS = /\d{16}/;
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

function mapLeaves(value: Json | undefined, replace: (value: Json | undefined) => unknown): unknown {
  const replaced = replace(value);
  if (replaced !== value) return replaced;
  if (Array.isArray(value)) return value.map((item) => mapLeaves(item, replace));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, mapLeaves(field, replace)]));
}

export function withRawIntegers(value: Json): unknown {
  const { rawJSON } = JSON as unknown as { rawJSON(text: string): unknown };
  return mapLeaves(value, (leaf) => (typeof leaf === "bigint" ? rawJSON(String(leaf)) : leaf));
}

function markLine(line: string): string {
  if (!LONG_DIGITS.test(line) || line.startsWith("id:")) return line;
  return line.replace(STRING_OR_NUMBER, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `{"${MARK}":"${token}"}` : token,
  );
}

/** Rewrites a JSON or event-stream reply so that its big integers survive parsing. No JSON token spans lines. */
export function markIntegers(response: Response): Response {
  if (!response.body) return response;
  let unfinished = "";
  const marking = new TransformStream<string, string>({
    transform(text, output) {
      const lines = text.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      for (const line of lines) output.enqueue(`${markLine(line)}\n`);
    },
    flush: (output) => output.enqueue(markLine(unfinished)),
  });
  return new Response(
    response.body.pipeThrough(new TextDecoderStream()).pipeThrough(marking).pipeThrough(new TextEncoderStream()),
    response,
  );
}

export function restoreIntegers(value: Json): Json {
  return mapLeaves(value, (leaf) =>
    isJsonObject(leaf) && /^-?\d+$/.test(String(leaf[MARK])) ? BigInt(leaf[MARK] as string) : leaf,
  ) as Json;
}

/** Whether a value that came unmarked, from a local server, may have lost digits. */
export function mayBeRounded(value: unknown): boolean {
  if (typeof value === "number") return Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return typeof value === "object" && value !== null && Object.values(value).some(mayBeRounded);
}
