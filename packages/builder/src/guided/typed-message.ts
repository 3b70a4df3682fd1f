import { type Expression, nearMatches, parseField } from "@heddle/language";
import { asText, bodyField, dataAt, ownName, rankData, takesFields } from "./data.ts";
import type { Session, Target } from "./state.ts";
import { mentions } from "./wording.ts";

/** A message with the fields that it names in brackets, or what is wrong with it. Other brackets stay as text. */
export function readMessage(
  session: Session,
  target: Target,
  text: string,
): { value: Expression; declares: string[] } | string {
  const data = dataAt(session, target.nodeId);
  const declares: string[] = [];
  const parts: (string | Expression)[] = [];
  if (text.includes("{{")) {
    const { expression, diagnostics } = parseField(text);
    return expression ? { value: expression, declares } : (diagnostics[0]?.message ?? "That could not be read.");
  }
  for (const [at, piece] of text.split(/\[([^[\]\n]{1,60})\]/).entries()) {
    if (at % 2 === 0) {
      parts.push(piece);
      continue;
    }
    const fitting = data.filter((datum) => mentions(piece, ownName(datum)) && mentions(datum.label, piece));
    const isNew = takesFields(session) && /^[a-z][\w-]*$/.test(piece);
    const datum = rankData(fitting, piece).named[0] ?? (isNew ? bodyField(session, piece) : undefined);
    const [near] = datum || piece === piece.toUpperCase() ? [] : nearMatches(piece, data.map(ownName)).suggestions;
    if (near) return `No field is called “${piece}”. Did you mean [${near}]?`;
    if (datum?.bodyField) declares.push(piece);
    parts.push((datum && asText(datum, piece)[0]?.value) ?? `[${piece}]`);
  }
  const joined = parts
    .reduce<typeof parts>((all, part) => {
      const last = all.at(-1);
      return typeof part === "string" && typeof last === "string" ? all.with(-1, last + part) : [...all, part];
    }, [])
    .filter((part) => part !== "");
  const isPlain = joined.every((part) => typeof part === "string");
  return { value: isPlain ? { kind: "literal", value: text } : { kind: "template", parts: joined }, declares };
}
