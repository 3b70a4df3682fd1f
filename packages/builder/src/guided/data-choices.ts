import { findApp, findStep, firstOfEach, schemasFor, TRIGGER_ID } from "@heddle/language";
import { listInWords } from "@heddle/language/views/words";
import { stepNames } from "../discover/relevant.ts";
import {
  asText,
  dataAt,
  guessedBodyFields,
  isNumeric,
  ownName,
  plainSchema,
  rankData,
  type Text,
  typeOf,
} from "./data.ts";
import { callAt, unusedResults } from "./draft.ts";
import { type Found, search } from "./find.ts";
import { fitted, fixedOptions, isId, isMessage, type Slot, takesAnything, takesPerson } from "./slot.ts";
import type { Datum, GuidedChoice, Session, Target } from "./state.ts";
import { mentions, prose, sharesMeaning } from "./wording.ts";

const MAX_LISTED_VALUES = 8;

const appOf = (session: Session, nodeId = ""): string | undefined =>
  findApp(session.catalog, callAt(session, nodeId)?.entry.name ?? "")?.name;

function suits(session: Session, datum: Datum, target: Target, slot: Slot): boolean {
  const { schema, source } = datum;
  const { schema: wanted, title, description } = slot;
  const lookup = wanted["x-ref"];
  // An id means something only in the system that gave it.
  const isOwnId = isId(ownName(datum)) && appOf(session, source) === appOf(session, target.nodeId);
  if (lookup && (schema["x-ref"] === lookup || (isOwnId && mentions(datum.label, lookup.split(".")[1]!)))) return true;
  if (takesPerson(slot))
    return typeOf(schema) === "string" && (schema.format === "email" || /mail/i.test(ownName(datum)));
  if (callAt(session, source ?? "")?.entry.name === "schedule" && wanted.format === undefined) return false;
  if (lookup || fixedOptions(slot).length > 0 || (wanted.format && wanted.format !== schema.format)) return false;
  if (isId(`${title} ${description}`) && !isOwnId && datum.bodyField === undefined) return false;
  return typeOf(wanted) === undefined || typeOf(schema) === typeOf(wanted) || (isNumeric(wanted) && isNumeric(schema));
}

/** When the request names several values, one message that holds them all. */
function allNamed(data: Datum[], words: string): Text[] {
  const named = data.filter((datum) => typeOf(datum.schema) !== "array" && mentions(words, ownName(datum)));
  const distinct = firstOfEach(named, ownName);
  if (distinct.length < 2 || distinct.length > MAX_LISTED_VALUES) return [];
  const lines = distinct.flatMap((datum, at) => [`${at > 0 ? "\n" : ""}${ownName(datum)}: `, asText(datum)[0]!.value]);
  return [{ label: listInWords(distinct.map(ownName)), value: { kind: "template", parts: lines } }];
}

/** The values of the event and of earlier steps that an input could take: those that the words name, and the rest. */
export function dataChoices(
  session: Session,
  target: Target,
  slot: Slot,
  words: string,
): { named: GuidedChoice[]; others: GuidedChoice[] } {
  if (target.nodeId === TRIGGER_ID) return { named: [], others: [] };
  const choice = ({ label, value }: Text, bodyField?: string): GuidedChoice => ({
    label,
    action: {
      do: "set",
      target,
      value: fitted(slot, value),
      bodyField,
      means: isMessage(slot) ? [ownName({ label })].find((name) => mentions(words, name)) : label,
    },
  });
  // In "post its message", the step's own noun also names the data.
  const ownWord = mentions(session.guided.request, slot.title) ? slot.title : "";
  const guessed =
    isMessage(slot) || isNumeric(slot.schema)
      ? guessedBodyFields(session, typeOf(slot.schema) ?? "string", `${words} ${ownWord}`)
      : [];
  const all = dataAt(session, target.nodeId);
  if (!isMessage(slot)) {
    const fitting = all.filter((datum) => suits(session, datum, target, slot));
    const { named, others } = rankData(fitting, words, slot.title);
    const plain = ({ label, expression, bodyField }: Datum): GuidedChoice =>
      choice({ label, value: expression }, bodyField);
    return { named: [...named, ...guessed].map(plain), others: others.map(plain) };
  }
  const isReadable = (datum: Datum): boolean =>
    typeOf(datum.schema) !== "boolean" &&
    !isId(ownName(datum)) &&
    callAt(session, datum.source ?? "")?.entry.name !== "schedule";
  // One of a field's options in the request is a condition, and no reason to show the field.
  const shown = all.map((datum) => ({ ...datum, schema: { ...datum.schema, enum: undefined, examples: undefined } }));
  const { named, others } = rankData(
    shown,
    `${words} ${slot.schema["x-multiline"] ? "" : slot.title}`,
    `${slot.title} name title subject`,
  );
  const unused = unusedResults(session).map(({ id }) => id);
  const isUnused = ({ source = "" }: Datum): boolean => unused.includes(source);
  const isHeading = !slot.schema["x-multiline"] && /subject|title|name/i.test(slot.title);
  const texts = (data: Datum[]): GuidedChoice[] =>
    data.flatMap((datum) =>
      asText(datum, words)
        .filter(({ value }) => !isHeading || value.kind !== "binary" || value.operator !== "||")
        .map((form) => choice(form, datum.bodyField)),
    );
  return {
    named: [
      ...allNamed(named, prose(words)).map((form) => choice(form)),
      ...texts([...named.filter(isReadable), ...guessed]),
    ],
    others: texts(others.filter(isReadable).sort((a, b) => Number(isUnused(b)) - Number(isUnused(a)))),
  };
}

/** "Email me the weather" picks the email first, and checking a laptop out needs its id: each wants a step before it. */
export function readFirstChoices(session: Session, target: Target, slot: Slot, words: string): GuidedChoice[] {
  const { guided, catalog } = session;
  const used = stepNames(guided.draft);
  const isUnusedRead = ({ entry }: Found): boolean =>
    findStep(catalog, entry.name)?.effect === "read" &&
    !used.includes(entry.name) &&
    !entry.input.required?.includes("id") &&
    entry.output.type !== "null";
  const isAbout = ({ entry, variant }: Found): boolean =>
    variant !== undefined ||
    sharesMeaning(prose(words), `${findApp(catalog, entry.name)?.title} ${entry.title.replace(/^\S+/, "")}`);
  const givesIt = ({ entry }: Found): boolean => {
    const { output } = schemasFor(catalog, entry, {});
    return Object.values(plainSchema(output, output).schema.properties ?? {}).some(({ title }) => title === slot.title);
  };
  const siblings = findApp(catalog, callAt(session, target.nodeId)?.entry.name ?? "")?.steps ?? [];
  const found =
    (isMessage(slot) && slot.schema["x-multiline"]) || takesAnything(slot.schema)
      ? search(session, words, "step").filter(isUnusedRead).filter(isAbout)
      : isId(slot.title)
        ? siblings
            .map((entry): Found => ({ entry }))
            .filter(isUnusedRead)
            .filter(givesIt)
        : [];
  return found.slice(0, 1).map(({ entry, variant }) => ({
    label: `The result of “${entry.title}”${variant ? ` (${variant})` : ""}`,
    detail: "Adds that step first.",
    app: findApp(catalog, entry.name)?.name,
    action: { do: "step", name: entry.name, variant, before: target.nodeId },
  }));
}
