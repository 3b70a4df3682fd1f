import { type Expression, nearMatches, parseField } from "@heddle/language";
import { asText, bodyField, dataAt, isPrevious, ownName, rankData, takesFields } from "./data.ts";
import {
  type Datum,
  type GuidedChoice,
  type GuidedQuestion,
  MAX_CHOICES,
  type Session,
  type TypedMessage,
} from "./state.ts";
import { mentions } from "./wording.ts";

/** A Markdown link's text is not a field. */
const BRACKETS = /\[([^[\]\n]{1,60})\](?!\(\w+:)/;

const depthOf = ({ label }: Datum): number => label.split(" › ").length;

/** The fields that a name could mean, best first. It is sure of the first when no other is as near. */
function fieldsCalled(data: Datum[], name: string): { fields: Datum[]; isSure: boolean } {
  const { named } = rankData(data, name);
  const holding = named.filter(
    (datum) => mentions(datum.label, name) && (!isPrevious(datum) || mentions(name, "previous")),
  );
  const exact = holding.filter((datum) => mentions(name, ownName(datum)));
  const [best] = exact;
  // A team's "Name" is no surer than a nearer "First name".
  const rivals = holding.filter(
    (datum) => datum !== best && best && depthOf(datum) < depthOf(best) + Number(exact.includes(datum)),
  );
  if (best && rivals.length === 0) return { fields: [best], isSure: true };
  const { suggestions } = nearMatches(name, data.map(ownName));
  const near = suggestions.flatMap((each) => data.find((datum) => ownName(datum) === each) ?? []);
  const fields = new Set([...holding.toSorted((a, b) => depthOf(a) - depthOf(b)), ...near, ...named]);
  return { fields: [...fields], isSure: false };
}

function askWhichField(message: TypedMessage, name: string, fields: Datum[]): GuidedQuestion {
  const choice = (label: string, field: string | null): GuidedChoice => ({
    label,
    action: { do: "message", ...message, picked: { ...message.picked, [name]: field } },
  });
  return {
    text: fields.length > 0 ? `Which field do you mean by [${name}]?` : `No field is called “${name}”.`,
    hint: "Or type the message again",
    choices: [
      ...fields.slice(0, MAX_CHOICES - 1).map(({ label }) => choice(label, label)),
      choice(`Keep “[${name}]” as text`, null),
    ],
    typed: { do: "typeInput", target: message.target },
  };
}

/** A message with the fields that it names in brackets, the question that one of them raises, or what is wrong. */
export function readMessage(
  session: Session,
  message: TypedMessage,
): { value: Expression; declares: string[] } | GuidedQuestion | string {
  const { target, text, picked } = message;
  const data = dataAt(session, target.nodeId);
  const declares: string[] = [];
  const parts: (string | Expression)[] = [];
  if (text.includes("{{")) {
    const { expression, diagnostics } = parseField(text);
    return expression ? { value: expression, declares } : (diagnostics[0]?.message ?? "That could not be read.");
  }
  for (const [at, piece] of text.split(BRACKETS).entries()) {
    if (at % 2 === 0) {
      parts.push(piece);
      continue;
    }
    const { fields, isSure } = fieldsCalled(data, piece);
    let datum: Datum | undefined;
    if (Object.hasOwn(picked, piece)) datum = fields.find(({ label }) => label === picked[piece]);
    else if (isSure) datum = fields[0];
    else if (
      takesFields(session) &&
      /^[a-z][\w-]*$/.test(piece) &&
      !fields.some((field) => mentions(piece, ownName(field)))
    )
      datum = bodyField(session, piece);
    // Capitals, as in "[URGENT]", are a tag, unless a field has that very name.
    else if (piece !== piece.toUpperCase() || fields.some((field) => mentions(piece, ownName(field))))
      return askWhichField(message, piece, fields);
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
